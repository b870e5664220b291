"""Downloads a BERT-shaped embedding model and writes it as 32-bit GGUF: bert-to-gguf.py REPOSITORY REVISION FILE."""

import json
import sys
from pathlib import Path

import gguf
from huggingface_hub import snapshot_download
from safetensors.numpy import load_file

repository, revision, target = sys.argv[1:]
folder = Path(snapshot_download(repository, revision=revision, allow_patterns=["*.json", "*.safetensors"]))
config, tokenizer = (json.loads((folder / name).read_text()) for name in ("config.json", "tokenizer.json"))

writer = gguf.GGUFWriter(target, "bert")
writer.add_block_count(config["num_hidden_layers"])
writer.add_context_length(config["max_position_embeddings"])
writer.add_embedding_length(config["hidden_size"])
writer.add_feed_forward_length(config["intermediate_size"])
writer.add_head_count(config["num_attention_heads"])
writer.add_layer_norm_eps(config["layer_norm_eps"])
writer.add_causal_attention(False)
writer.add_pooling_type(gguf.PoolingType.MEAN)

vocabulary = tokenizer["model"]["vocab"]
tokens = sorted(vocabulary, key=vocabulary.get)
special = {token["content"] for token in tokenizer["added_tokens"]}


def respelt(token):
    """WordPiece marks the pieces that go on with a word. llama.cpp marks those that start one."""
    if token in special:
        return token
    return token[2:] if token.startswith("##") else "\u2581" + token


writer.add_tokenizer_model("bert")
writer.add_token_list([respelt(token) for token in tokens])
writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
writer.add_token_type_count(config["type_vocab_size"])
writer.add_bos_token_id(vocabulary["[CLS]"])
writer.add_sep_token_id(vocabulary["[SEP]"])
writer.add_unk_token_id(vocabulary["[UNK]"])
writer.add_pad_token_id(vocabulary["[PAD]"])

names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.BERT, config["num_hidden_layers"])
for name, weights in load_file(folder / "model.safetensors").items():
    # Mean pooling uses neither.
    if not name.startswith(("pooler.", "embeddings.position_ids")):
        writer.add_tensor(names.get_name(name, try_suffixes=[".weight", ".bias"]), weights)

writer.write_header_to_file()
writer.write_kv_data_to_file()
writer.write_tensors_to_file()
writer.close()
