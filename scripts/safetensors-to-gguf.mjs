#!/usr/bin/env node
// Repacks a SmolLM2 or SmolLM3 checkpoint for llama.cpp, without Python or PyTorch.
// usage: safetensors-to-gguf.mjs FOLDER OUTPUT.gguf
// FOLDER holds config.json, tokenizer.json, tokenizer_config.json and the *.safetensors files, in bfloat16.
// SmolLM3 also needs its chat_template.jinja.
import { closeSync, openSync, readdirSync, readFileSync, readSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const ALIGNMENT = 32;
const VALUE = { u32: 4, i32: 5, f32: 6, bool: 7, string: 8, array: 9 };
const TENSOR = { f32: 0, bf16: 30 };
const TOKEN = { normal: 1, control: 3, userDefined: 4 };
// By the architecture, which both tools name alike.
const PRE_TOKENIZERS = { llama: "smollm", smollm3: "smaug-bpe" };
const NAMES = {
  embed_tokens: "token_embd",
  norm: "output_norm",
  lm_head: "output",
  input_layernorm: "attn_norm",
  post_attention_layernorm: "ffn_norm",
  "self_attn.q_proj": "attn_q",
  "self_attn.k_proj": "attn_k",
  "self_attn.v_proj": "attn_v",
  "self_attn.o_proj": "attn_output",
  "mlp.gate_proj": "ffn_gate",
  "mlp.up_proj": "ffn_up",
  "mlp.down_proj": "ffn_down",
};

const u32 = (value) => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const encoders = {
  u32,
  i32: u32,
  f32: (value) => Buffer.from(Float32Array.of(value).buffer),
  bool: (value) => Buffer.of(Number(value)),
  string: (text) => Buffer.concat([u64(Buffer.byteLength(text)), Buffer.from(text)]),
};
const padding = (size) => Buffer.alloc((ALIGNMENT - (size % ALIGNMENT)) % ALIGNMENT);

function entry(key, type, value) {
  const head = Array.isArray(value) ? [u32(VALUE.array), u32(VALUE[type]), u64(value.length)] : [u32(VALUE[type])];
  return Buffer.concat([encoders.string(key), ...head, ...[value].flat().map(encoders[type])]);
}

function metadata(config, tokenizer, template) {
  const tokens = [];
  for (const [text, id] of Object.entries(tokenizer.model.vocab)) tokens[id] = text;
  const types = tokens.map(() => TOKEN.normal);
  for (const { content, id, special } of tokenizer.added_tokens) {
    tokens[id] = content;
    types[id] = special ? TOKEN.control : TOKEN.userDefined;
  }
  const architecture = config.model_type;
  if (!PRE_TOKENIZERS[architecture]) throw new Error(`${architecture} is no SmolLM architecture`);
  return [
    ["general.architecture", "string", architecture],
    [`${architecture}.context_length`, "u32", config.max_position_embeddings],
    [`${architecture}.embedding_length`, "u32", config.hidden_size],
    [`${architecture}.feed_forward_length`, "u32", config.intermediate_size],
    [`${architecture}.block_count`, "u32", config.num_hidden_layers],
    [`${architecture}.attention.head_count`, "u32", config.num_attention_heads],
    [`${architecture}.attention.head_count_kv`, "u32", config.num_key_value_heads],
    [`${architecture}.attention.layer_norm_rms_epsilon`, "f32", config.rms_norm_eps],
    [`${architecture}.rope.freq_base`, "f32", config.rope_theta],
    ["tokenizer.ggml.model", "string", "gpt2"],
    ["tokenizer.ggml.pre", "string", PRE_TOKENIZERS[architecture]],
    ["tokenizer.ggml.tokens", "string", tokens],
    ["tokenizer.ggml.token_type", "i32", types],
    ["tokenizer.ggml.merges", "string", tokenizer.model.merges.map((pair) => [pair].flat().join(" "))],
    ["tokenizer.ggml.bos_token_id", "u32", config.bos_token_id],
    ["tokenizer.ggml.eos_token_id", "u32", config.eos_token_id],
    ["tokenizer.ggml.add_bos_token", "bool", false],
    ["tokenizer.chat_template", "string", template],
  ].map((fields) => entry(...fields));
}

// Transformers rotates a head's two halves against each other; llama.cpp rotates neighbouring rows.
function interleaveHalves(data, rows, headRows) {
  const rowBytes = data.length / rows;
  const result = Buffer.alloc(data.length);
  for (let row = 0; row < rows; row++) {
    const inHead = row % headRows;
    const source = row - inHead + (inHead % 2) * (headRows / 2) + Math.floor(inHead / 2);
    data.copy(result, row * rowBytes, source * rowBytes, (source + 1) * rowBytes);
  }
  return result;
}

// A bfloat16 is the upper half of a float32.
function widen(data) {
  const result = Buffer.alloc(data.length * 2);
  for (let at = 0; at < data.length; at += 2) data.copy(result, at * 2 + 2, at, at + 2);
  return result;
}

function readTensors(file, headRows) {
  const descriptor = openSync(file);
  const read = (start, size) => {
    const data = Buffer.alloc(size);
    if (readSync(descriptor, data, 0, size, start) !== size) throw new Error(`${file} is cut short`);
    return data;
  };
  const headerSize = Number(read(0, 8).readBigUInt64LE());
  const header = Object.entries(JSON.parse(read(8, headerSize))).filter(([name]) => name !== "__metadata__");
  return header.map(([source, { dtype, shape, data_offsets: [start, end] }]) => {
    const [, layer, part] = source.match(/^(?:model\.)?(?:layers\.(\d+)\.)?(.+)\.weight$/) ?? [];
    if (dtype !== "BF16" || !NAMES[part]) throw new Error(`${source} (${dtype}) is no SmolLM tensor`);
    const isVector = shape.length === 1;
    const load = () => {
      const data = read(8 + headerSize + start, end - start);
      if (isVector) return widen(data);
      return /[qk]_proj/.test(part) ? interleaveHalves(data, shape[0], headRows) : data;
    };
    return {
      name: `${layer ? `blk.${layer}.` : ""}${NAMES[part]}.weight`,
      shape: shape.toReversed(),
      type: isVector ? TENSOR.f32 : TENSOR.bf16,
      size: (end - start) * (isVector ? 2 : 1),
      load,
    };
  });
}

function convert(folder, output) {
  const read = (name) => readFileSync(join(folder, name), "utf8");
  const config = JSON.parse(read("config.json"));
  const template = JSON.parse(read("tokenizer_config.json")).chat_template ?? read("chat_template.jinja");
  const entries = metadata(config, JSON.parse(read("tokenizer.json")), template);
  const tensors = readdirSync(folder)
    .filter((name) => name.endsWith(".safetensors"))
    .flatMap((name) => readTensors(join(folder, name), config.hidden_size / config.num_attention_heads));

  const header = [Buffer.from("GGUF"), u32(3), u64(tensors.length), u64(entries.length), ...entries];
  let offset = 0;
  for (const { name, shape, type, size } of tensors) {
    header.push(encoders.string(name), u32(shape.length), ...shape.map(u64), u32(type), u64(offset));
    offset += size + padding(size).length;
  }

  const descriptor = openSync(`${output}.part`, "w");
  const writeAligned = (data) => writeFileSync(descriptor, Buffer.concat([data, padding(data.length)]));
  writeAligned(Buffer.concat(header));
  for (const tensor of tensors) writeAligned(tensor.load());
  closeSync(descriptor);
  renameSync(`${output}.part`, output);
}

if (process.argv.length === 4) {
  convert(process.argv[2], process.argv[3]);
} else {
  console.error("usage: safetensors-to-gguf.mjs FOLDER OUTPUT.gguf");
  process.exitCode = 2;
}
