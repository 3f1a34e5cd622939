"""How much of the machine a connection may use, and where it may work."""

import re
from dataclasses import dataclass

from sqlmine.errors import InputError


@dataclass(frozen=True)
class Settings:
    memory_limit: str | None = None
    threads: int | None = None
    scratch_schema: str | None = None

    def __post_init__(self) -> None:
        if self.threads is not None and self.threads < 1:
            raise InputError(f"--threads must be at least 1, not {self.threads}.")
        if self.memory_limit is not None and parse_size(self.memory_limit) < 30_000_000:
            raise InputError(f"--memory-limit {self.memory_limit} is too little to start. Try: 1GB")


def parse_size(size: str) -> int:
    """Bytes in a size such as `2GB` or `1.5 GiB`."""
    found = re.fullmatch(r"\s*(\d+(?:\.\d+)?)\s*([KMGTP])(i?)B?\s*", str(size), re.IGNORECASE)
    if not found:
        raise InputError(f'"{size}" is not a size with a unit. Try: --memory-limit 2GB')
    number, unit, is_binary = found.groups()
    return int(float(number) * (1024 if is_binary else 1000) ** ("KMGTP".index(unit.upper()) + 1))
