"""Whether this machine has a Java that Spark can use."""

import os
import re
import subprocess
from pathlib import Path

OLDEST_JAVA, NEWEST_JAVA = 17, 25  # Spark 4.2 and earlier crash on Java 26.


def java_problem() -> str | None:
    """Why the Java that Spark would pick cannot serve, or None if it can."""
    home = os.environ.get("JAVA_HOME")
    java = str(Path(home, "bin", "java")) if home else "java"
    missing = f"there is no working Java {f'in JAVA_HOME ({home})' if home else 'on the PATH'}"
    try:
        # Running it is the only test: macOS has a `java` command even when it has no Java.
        answer = subprocess.run([java, "-version"], capture_output=True, text=True, timeout=60, check=True)
    except (OSError, subprocess.SubprocessError):
        return missing
    version = re.search(r'version "(?:1\.)?(\d+)', answer.stderr)
    if version and not OLDEST_JAVA <= int(version[1]) <= NEWEST_JAVA:
        return f"Java is version {version[1]} and Spark needs {OLDEST_JAVA} to {NEWEST_JAVA}"
    return None
