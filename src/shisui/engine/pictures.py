from io import BytesIO

from PIL import Image, ImageOps

MAX_DECODED_PIXELS = 25_000_000  # a large JPEG is decoded at a fraction of its size, so cameras' photos fit


def small_jpeg(content: bytes, longest_side: int, most_bytes: int) -> bytes:
    with Image.open(BytesIO(content), formats=["JPEG", "PNG", "WEBP"]) as original:
        original.draft("RGB", (longest_side, longest_side))
        if original.width * original.height > MAX_DECODED_PIXELS:
            raise Image.DecompressionBombError
        ImageOps.exif_transpose(original, in_place=True)
        picture = original.convert("RGBA")
    picture.thumbnail((longest_side, longest_side))
    plain = Image.new("RGB", picture.size, "white")  # a new image carries none of the original's metadata
    plain.paste(picture, mask=picture)
    while True:
        saved = BytesIO()
        plain.save(saved, "JPEG", quality=75)
        if saved.tell() <= most_bytes:
            return saved.getvalue()
        plain.thumbnail((max(plain.size) * 4 // 5,) * 2)
