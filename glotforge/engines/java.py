"""Whether this machine has a Java that Spark can use."""

import os
import re
import subprocess
from pathlib import Path

OLDEST_JAVA = 17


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
    if version and int(version[1]) < OLDEST_JAVA:
        return f"Java is version {version[1]} and Spark needs {OLDEST_JAVA} or later"
    return None
