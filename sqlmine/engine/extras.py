"""Optional packages, and the command that installs each."""

import shlex
import sys
from importlib import import_module
from types import ModuleType

from sqlmine.errors import InputError

# Named one by one, since sqlmine itself may have been installed from a clone or a wheel.
_PACKAGES = {
    "pandas": "pandas",
    "postgresql": "psycopg[binary]",
    "mysql": "pymysql",
    "spark": "pyspark[connect]>=4,<5",
}


def require(module: str, extra: str) -> ModuleType:
    try:
        return import_module(module)
    except ImportError:
        raise missing(module, extra) from None


def missing(module: str, extra: str | None) -> InputError:
    command = shlex.join([sys.executable, "-m", "pip", "install", _PACKAGES.get(extra or "", module)])
    part_of = f" It is part of the extra sqlmine[{extra}]." if extra else ""
    return InputError(f"This needs the package {module}, which is not installed.{part_of}\nTry: {command}")
