"""One reader a format. Each module has `read(file, name, options) -> Dataset`."""

from typing import NamedTuple


class Format(NamedTuple):
    module: str
    suffixes: tuple[str, ...]
    signatures: tuple[bytes, ...] = ()  # how its files begin
    is_parsed_whole: bool = True  # and so held to a smaller size


FORMATS = {
    "text": Format(
        "text", (".csv", ".tsv", ".tab", ".txt", ".dat", ".data", ".psv", ".prn", ".log"), is_parsed_whole=False
    ),
    "spreadsheet": Format(
        "spreadsheet", (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
    ),
    "parquet": Format("parquet", (".parquet", ".pq"), (b"PAR1\x15",), is_parsed_whole=False),
    "json": Format("json_records", (".json", ".jsonl", ".ndjson"), (b'{"', b"[{", b"[\n", b"[\r\n")),
    "stata": Format("stata", (".dta",), (b"<stata_dta>",)),
    "spss": Format("readstat", (".sav", ".zsav"), (b"$FL2", b"$FL3")),
    "sas": Format("readstat", (".sas7bdat", ".xpt"), (b"HEADER RECORD***",)),
    "r": Format("r_data", (".rds", ".rda", ".rdata"), (b"RDX2\n", b"RDX3\n", b"X\n\x00\x00")),
}
