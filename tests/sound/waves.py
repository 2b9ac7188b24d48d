"""WAV files for tests."""

import struct

import numpy as np

RATE = 22_050


def chunk(label, body):
    return label + struct.pack("<I", len(body)) + body + bytes(len(body) % 2)


def wav(samples, rate=RATE, *, bits=16, channels=1, encoding=1, cue=None, length=None, extra=b""):
    values = np.asarray(samples, np.int32)
    data = (values // 256 + 128).astype("u1") if bits == 8 else values.astype("<i2")
    size = channels * bits // 8
    body = chunk(b"fmt ", struct.pack("<HHIIHH", encoding, channels, rate, rate * size, size, bits))
    body += extra + chunk(b"data", data.tobytes())
    if cue is not None:
        body += chunk(b"cue ", struct.pack("<III4sIII", 1, 1, cue, b"data", 0, 0, cue))
    if length is not None:
        body += chunk(
            b"LIST", struct.pack("<4s4sIII4s8x", b"adtl", b"ltxt", 20, 1, length, b"mark")
        )
    return chunk(b"RIFF", b"WAVE" + body)
