"""The room's address as a QR code. Many cameras read it only dark on light."""

from io import BytesIO

import segno


def qr_svg(url: str) -> bytes:
    picture = BytesIO()
    segno.make_qr(url).save(picture, kind="svg", light="#fff", border=3, omitsize=True, xmldecl=False)
    return picture.getvalue()


def qr_squares(url: str) -> list[list[bool]]:
    """Row by row, True for dark, with the light margin that a camera needs."""
    return [[bool(square) for square in row] for row in segno.make_qr(url).matrix_iter(border=4)]
