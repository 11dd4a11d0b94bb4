"""Writes the files in data/ with NumPy itself, so that the readers are tested on what it really saves."""

import gzip
import pickle
import zipfile
from pathlib import Path
from unittest import mock

import numpy as np

DATA = Path(__file__).parent / "data"
MATRIX = np.array([[1, -2, 3], [4, 5, -6]])


def main() -> None:
    DATA.mkdir(exist_ok=True)
    for name, code, version, order in [
        ("f8", "<f8", 1, np.ascontiguousarray),
        ("f8_big_fortran_v2", ">f8", 2, np.asfortranarray),
        ("f4_v3", "<f4", 3, np.ascontiguousarray),
        ("f2_big", ">f2", 1, np.ascontiguousarray),
        ("i1_fortran", "i1", 1, np.asfortranarray),
        ("i4_big", ">i4", 1, np.ascontiguousarray),
        ("i8", "<i8", 1, np.ascontiguousarray),
    ]:
        with (DATA / f"matrix_{name}.npy").open("wb") as file:
            np.lib.format.write_array(file, order(MATRIX.astype(code)), version=(version, 0))
    np.save(DATA / "half_extremes.npy", np.array([2.0**-24, 65504, -np.inf, np.nan], dtype="<f2"))
    np.save(DATA / "large_integers.npy", np.array([2**53 + 1, 2**64 - 1], dtype="<u8"))
    np.save(DATA / "objects.npy", np.array([1, None]))
    np.save(DATA / "complex.npy", np.array([1j]))
    x, g = np.array([0.5, 1.5]), np.array([1 - 2j, 3 + 4j])
    np.save(DATA / "complex_beside_points.npy", np.asfortranarray(np.column_stack([x, g]).astype(">c8")))
    np.savez(DATA / "complex.npz", z=x + 1j, g=g)
    (DATA / "list.pkl").write_bytes(pickle.dumps([1.0]))
    (DATA / "table.csv.gz").write_bytes(gzip.compress(b"x,density\n0.5,0.25\n", mtime=0))
    (DATA / "images.idx.gz").write_bytes(gzip.compress(b"\0\0\x08\x02\0\0\0\x02\0\0\0\x03abcde\xff", mtime=0))
    np.savez(DATA / "stored.npz", matrix=MATRIX, objects=np.array([None]))
    np.savez_compressed(DATA / "columns.npz", x=[0.5, 1.5], density=[0.25, np.nan], phi=2)
    with mock.patch.object(zipfile, "ZIP64_LIMIT", 0):  # as if the archive were past 4 GiB
        np.savez_compressed(DATA / "zip64.npz", first=[0], matrix=MATRIX)


if __name__ == "__main__":
    main()
