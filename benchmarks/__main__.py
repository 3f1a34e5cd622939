"""python -m benchmarks [TOPIC …]"""

import pkgutil
import sys
from importlib import import_module
from pathlib import Path

topics = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent / "topics")])]
if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(topics):
        sys.exit(f"The topics are: {' '.join(topics)}")
    for topic in sys.argv[1:] or topics:
        import_module(f"benchmarks.topics.{topic}").main()
