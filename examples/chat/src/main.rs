//! Streams SmolLM2's reply to a prompt: `chat DIRECTORY PROMPT`. `export.py` fills the directory.

use std::{fs, io::Write, path::Path, time::Instant};

use marlstone::{
    codegen::{Output, Tensor, TensorView, cpu},
    ir::Arena,
    parser::{self, Source},
    weights::Weights,
};
use tokenizers::{DecodeOptions, EncodeOptions, Result};

/// As many tokens as the exported cache holds.
const CONTEXT: usize = 512;
const END_OF_TURN: u32 = 2;
const SYSTEM: &str = "You are a helpful AI assistant named SmolLM, trained by Hugging Face";

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().collect();
    let [_, directory, question] = &arguments[..] else { return Err("usage: chat DIRECTORY PROMPT".into()) };
    let tokenizer = tokenizers::from_file(Path::new(directory).join("tokenizer.json"))?;
    let prompt = format!(
        "<|im_start|>system\n{SYSTEM}<|im_end|>\n<|im_start|>user\n{question}<|im_end|>\n<|im_start|>assistant\n"
    );
    let prompt = tokenizer.encode(prompt.as_str(), &EncodeOptions::default()).wait()?.remove(0);
    let room = CONTEXT.checked_sub(prompt.ids().len()).ok_or("the prompt is longer than the context")?;

    // For a second conversation, `instantiate` gives another cache with the same code and weights.
    let conversation = load(directory.as_ref())?;
    let step = conversation.function("main")?;
    let mut logits = Tensor::scalar(0.0_f32);
    let mut next_after = |token: u32| -> Result<u32> {
        step.call_into([TensorView::new(&[], &[i64::from(token)])?], &mut [Output::Replace(&mut logits)])?;
        let scored = logits.as_slice::<f32>()?.iter().zip(0..);
        Ok(scored.max_by(|(one, _), (other, _)| one.total_cmp(other)).map_or(END_OF_TURN, |(_, token)| token))
    };

    let mut token = END_OF_TURN;
    for &given in prompt.ids() {
        token = next_after(given)?;
    }
    let start = Instant::now();
    let mut text = tokenizer.decode_stream(Vec::new(), DecodeOptions::default());
    let mut count = 0;
    while token != END_OF_TURN && count < room {
        print!("{}", text.step(&[token])?.unwrap_or_default());
        std::io::stdout().flush()?;
        token = next_after(token)?;
        count += 1;
    }
    println!();
    eprintln!("{count} tokens, {:.1} a second", count as f64 / start.elapsed().as_secs_f64());
    Ok(())
}

#[expect(unsafe_code, reason = "it maps a file")]
fn load(directory: &Path) -> Result<cpu::Executable> {
    let context = marlstone::context();
    let mut ir = Arena::new(&context);
    let program = fs::read(directory.join("program.mlirbc"))?.into();
    let module = parser::parse_module(&mut ir, Source::from_bytes("program.mlirbc", &program)?)?;
    // SAFETY: nothing changes the file while this runs.
    unsafe { Weights::map(directory.join("weights.safetensors")) }?.supply(module, &ir)?;
    Ok(cpu::compile(module, &ir, &cpu::Options::new())?)
}
