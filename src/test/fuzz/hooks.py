"""What Schemathesis cannot learn from the OpenAPI document."""

import json
import re
import zlib

import schemathesis

# Random text is never a hash, so it would not get past the first parser.
HASHES: list[str] = [
    "$2b$04$.OC/.OC/.OC/.OC/.OC/.OTDCgYuQlTXCUtR9CRsLPDlWCfEqSuE.",
    "$argon2id$v=19$m=64,t=1,p=1$qzIDTxf8a9y1DOIaXDqstg$D/HVLq2paW6SFNtQJgpG0xv8USAn4+2mGddbQVcjjSA",
    "$scrypt$ln=4,r=8,p=1$qzIDTxf8a9y1DOIaXDqstg$D/HVLq2paW6SFNtQJgpG0xv8USAn4+2mGddbQVcjjSA",
    "pbkdf2_sha256$1000$qzIDTxf8a9y1$D/HVLq2paW6SFNtQJgpG0xv8USAn4+2mGddbQVcjjSA=",
]

# Rules that relate values to each other or to the server's profiles, which a schema cannot.
BEYOND_A_SCHEMA: list[str] = ["500 combinations", "does not make hashes for that mode"]


@schemathesis.hook("map_body")
def whole_numbers(context: schemathesis.HookContext, body: object) -> object:
    """JSON Schema cannot tell 1.0 from 1. docs/api.md asks for 1."""
    if not isinstance(body, dict):
        return body
    return json.loads(
        json.dumps(body),
        parse_float=lambda text: int(float(text)) if float(text).is_integer() else float(text),
    )


@schemathesis.hook("map_body")
def real_hashes(context: schemathesis.HookContext, body: object) -> object:
    """Turns a third of the generated hashes into real ones, and a third into damaged ones."""
    if not isinstance(body, dict) or not isinstance(body.get("hash"), str):
        return body
    text: str = body["hash"]
    dice = zlib.crc32(text.encode(errors="replace"))
    real = HASHES[dice % len(HASHES)]
    cut = dice % len(real)
    return {**body, "hash": [real, real[:cut] + text + real[cut + 1 :], text][dice % 3]}


def headers_fit(case: schemathesis.Case) -> bool:
    """Schemathesis calls some requests valid whose headers break their own pattern."""
    sent = case.headers or {}
    return all(
        re.search(one["schema"]["pattern"], str(sent[one["name"]]))
        for one in case.operation.definition.raw.get("parameters", [])
        if one["in"] == "header" and one["name"] in sent
    )


@schemathesis.check
def described_shape_is_accepted(
    context: schemathesis.CheckContext, response: schemathesis.Response, case: schemathesis.Case
) -> None:
    """The code bad_request is for what the document should have ruled out."""
    fits = case.meta is not None and case.meta.generation.mode.is_positive and headers_fit(case)
    if fits and response.status_code == 400 and response.json()["code"] == "bad_request":
        detail: str = response.json()["detail"]
        if not any(rule in detail for rule in BEYOND_A_SCHEMA):
            raise AssertionError("the document allows this request: " + detail)
