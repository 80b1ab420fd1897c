"""Reads cases as JSON on standard input, and writes what the Python verifier says of each."""

import json
import sys

from hpurl import Issuer, Refused, verify


class SetLedger:
    def __init__(self, claimed):
        self.ids = None if claimed is None else set(claimed)

    def claim(self, id, until):
        is_new = not self.has(id)
        self.ids.add(id)
        return is_new

    def has(self, id):
        if self.ids is None:
            raise ConnectionError("down")
        return id in self.ids


def answer(case):
    names = {"maxLifetime": "max_lifetime", "clockTolerance": "clock_tolerance"}
    options = {names.get(name, name): value for name, value in case["options"].items()}
    options["clock"] = lambda: case["now"]
    if "secrets" in options:
        options["bound_to"] = lambda params: case["state"]
    result = {"verdict": "ok", "id": "", "user": "", "uses": 0}
    try:
        if "url" not in options:
            verify(case["link"], case["publicKeys"], **options)
            return result
        issuer = Issuer(public_keys=case["publicKeys"], ledger=SetLedger(case["claimed"]), **options)
        while result["uses"] <= 1000:
            verified = issuer.redeem(case["link"])
            result.update(id=verified.id, user=verified.params.get("user", ""), uses=result["uses"] + 1)
    except Refused as refusal:
        if not result["uses"]:
            result["verdict"] = refusal.code
    return result


json.dump([answer(case) for case in json.load(sys.stdin)], sys.stdout)
