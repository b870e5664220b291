"""Reads pairs of texts as JSON, and prints each pair's cosine: sentence_transformers_peer.py REPOSITORY REVISION."""

import json
import sys

from sentence_transformers import SentenceTransformer, util

repository, revision = sys.argv[1:]
model = SentenceTransformer(repository, revision=revision, device="cpu")
print(json.dumps([util.cos_sim(*model.encode(pair)).item() for pair in json.load(sys.stdin)]))
