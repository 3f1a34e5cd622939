"""From a URL to a SQLAlchemy engine, without its password reaching any message."""

import re
from urllib.parse import quote

import sqlalchemy

from sqlmine.engine.extras import missing
from sqlmine.errors import InputError

CONNECT_SECONDS = 10
# The drivers that our extras install, for URLs that name none.
_DRIVERS = {
    "postgres": "postgresql+psycopg",
    "postgresql": "postgresql+psycopg",
    "postgresql+psycopg2": "postgresql+psycopg",
    "mysql": "mysql+pymysql",
    "mariadb": "mariadb+pymysql",
}
_EXTRAS = {"psycopg": "postgresql", "pymysql": "mysql"}


def engine_for(url: str | sqlalchemy.URL) -> sqlalchemy.Engine:
    try:
        parsed = sqlalchemy.make_url(_with_quoted_password(url) if isinstance(url, str) else url)
        parsed = parsed.set(drivername=_DRIVERS.get(parsed.drivername, parsed.drivername))
        if parsed.get_backend_name() == "postgresql" and "connect_timeout" not in parsed.query:
            parsed = parsed.update_query_dict({"connect_timeout": str(CONNECT_SECONDS)})
        return sqlalchemy.create_engine(parsed)
    except sqlalchemy.exc.NoSuchModuleError:
        raise InputError(
            f"SQLAlchemy has no dialect for {parsed.drivername}://. Check the spelling, or install its package."
        ) from None
    except ImportError as error:
        module = (error.name or parsed.get_driver_name()).partition(".")[0]
        raise missing(module, _EXTRAS.get(module)) from None
    except (sqlalchemy.exc.ArgumentError, ValueError):
        raise InputError("Cannot read the database URL. Its form is postgresql://USER@HOST:5432/DATABASE") from None


def one_line(message: str, url: sqlalchemy.URL) -> str:
    """A driver's message, on one line and with any password that it quotes hidden."""
    for secret in filter(None, (url.password, *url.normalized_query.get("password", ()))):
        message = (
            re.sub(rf"(?<=['\"=:]){re.escape(secret)}(?=['\"@&])", "***", message)
            if secret != url.username
            else message
        )
    return " ".join(message.split())


def _with_quoted_password(url: str) -> str:
    """An @ in a password would otherwise make the rest of it the host, and errors name the host."""
    found = re.fullmatch(r"([\w+]+://[^:/]*:)(?!\d+/)(.*?)(@[^@?/=]*(?:/[^@?]*)?(?:\?\w+=.*)?)", url)
    return found[1] + quote(found[2], safe="%") + found[3] if found else url
