"""Sums up the JUnit reports of a build, and fails if a test was skipped or a suite left no report."""

import sys
from pathlib import Path
from xml.etree import ElementTree

REQUIRED = [
    "target/surefire-reports",
    "target/failsafe-reports",
    "src/it/spark/target/surefire-reports",
    "src/it/python/target/pytest-reports",
    "examples/extension/target/surefire-reports",
    "examples/extension/target/failsafe-reports",
]
REPORTS = [f"{project}target/*-reports/TEST-*.xml" for project in ("", "src/it/*/", "examples/*/")]


def main() -> int:
    problems = [f"No reports in {folder}" for folder in REQUIRED if not any(Path(folder).glob("TEST-*.xml"))]
    passed = failed = skipped = 0
    for report in sorted(path for pattern in REPORTS for path in Path().glob(pattern)):
        cases = list(ElementTree.parse(report).iter("testcase"))
        if not cases:
            # Surefire counts no skip when an assumption fails in @BeforeAll.
            problems.append(f"No test ran in {report}")
        for case in cases:
            outcomes = {child.tag for child in case}
            if "skipped" in outcomes:
                skipped += 1
                problems.append(f"Skipped: {case.get('classname')} {case.get('name')}")
            elif outcomes & {"failure", "error"}:
                failed += 1
            else:
                passed += 1
    print(*problems, f"{passed} passed, {failed} failed, {skipped} skipped", sep="\n")
    return 1 if problems or failed else 0


if __name__ == "__main__":
    sys.exit(main())
