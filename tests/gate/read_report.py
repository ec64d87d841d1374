"""Reads a report with a reader that we did not write, and prints what it found as JSON."""

import json
import sys

kind, path = sys.argv[1:3]
if kind == "junit":
    from junitparser import JUnitXml

    report = JUnitXml.fromfile(path)
    stated = [report.tests, report.failures, report.errors]
    cases = [
        [case.classname, case.name, *next(([type(r).__name__, r.text] for r in case.result), ["Passed", None])]
        for suite in report
        for case in suite
    ]
    print(json.dumps({"stated": stated, "cases": cases}))
elif kind == "json":
    from jsonschema import Draft202012Validator

    def close(schema):
        """Our own reports may hold no field that the schema does not describe."""
        if "properties" in schema:
            schema["additionalProperties"] = False
        return schema

    schema = json.load(open(sys.argv[3], encoding="utf-8"), object_hook=close)
    Draft202012Validator.check_schema(schema)
    errors = Draft202012Validator(schema).iter_errors(json.load(open(path, encoding="utf-8")))
    print(json.dumps([error.message for error in errors]))
else:
    from markdown_it import MarkdownIt

    blocks = MarkdownIt("commonmark").parse(open(path, encoding="utf-8").read())
    print(json.dumps([[t.type, t.content] for block in blocks for t in block.children or [block]]))
