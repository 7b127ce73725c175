"""Prints the vectors that sentence-transformers gives the JSON list of texts on stdin."""

import json
import sys

from sentence_transformers import SentenceTransformer  # type: ignore[import-not-found]

model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
json.dump(model.encode(json.load(sys.stdin.buffer), normalize_embeddings=True).tolist(), sys.stdout)
