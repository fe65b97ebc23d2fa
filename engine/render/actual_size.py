"""Asking a PDF's viewer to print it at actual size. Qt has no setting for that."""

import re


def at_actual_size(pdf: bytes) -> bytes:
    """Qt's PDF, with an incremental update that replaces its catalog."""
    trailer, _, end = pdf[pdf.rindex(b"trailer") :].rpartition(b">>")
    (number,), (previous,) = re.findall(rb"/Root (\d+)", trailer), re.findall(rb"\d+", end)
    # Each object has a line of 20 bytes in the table, which starts with where it is.
    lines = pdf[int(previous) :].split(b"\n", 2)[2]
    start = int(lines[20 * int(number) :][:10])
    catalog = pdf[start : pdf.rindex(b">>", start, pdf.index(b"endobj", start))]
    catalog += b"/ViewerPreferences << /PrintScaling /None >>\n>>\nendobj\n"
    table = b"xref\n0 1\n0000000000 65535 f \n%b 1\n%010d 00000 n \n" % (number, len(pdf))
    ending = b"/Prev %b\n>>\nstartxref\n%d\n%%%%EOF\n" % (previous, len(pdf) + len(catalog))
    pdf = re.sub(rb"^%PDF-1\.[0-5]", b"%PDF-1.6", pdf, count=1)  # which brought the setting
    return pdf + catalog + table + trailer + ending
