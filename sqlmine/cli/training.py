"""What the commands that train a model do around their one call."""

import logging
from collections.abc import Callable
from typing import Any

from sqlmine.cli.delivery import check_apart, deliver
from sqlmine.trees.fitted import Fitted

log = logging.getLogger("sqlmine")


def deliver_fitted(source: str, values: dict[str, Any], fit: Callable[..., Fitted[Any]]) -> None:
    from sqlmine.report.models import group_lines, print_fitted, verdict

    model, out = values["model"], values["out"]
    check_apart(model, out)
    is_printed = out is None and values["into"] is None

    def work(db: object, **keywords: Any) -> Fitted[Any]:
        fitted = fit(db, source, **keywords)
        if not is_printed:
            log.info(verdict(fitted.evaluation))
            for line in group_lines(fitted.evaluation):
                log.info(line)
        if model:
            log.info(f"Wrote the model to {model}.")
        return fitted

    deliver(values, work, print_fitted)
