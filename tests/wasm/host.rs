//! A host that knows only what docs/wasm.md says.

use marlstone::codegen::{ElementType, Tensor};
use serde_json::Value;
use wasmi::{Caller, Config, Engine, Instance, Linker, Memory, Module, Store};

pub struct Guest {
    pub module: Module,
    pub manifest: Value,
    /// Its data is what the module has asked to print.
    store: Store<Vec<Tensor>>,
    instance: Instance,
    memory: Memory,
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn element(parameter: &Value) -> ElementType {
    parameter["type"].as_str().unwrap().parse().unwrap()
}

fn byte_count(parameter: &Value) -> usize {
    let sizes = list(&parameter["shape"]);
    match parameter["form"].as_str().unwrap() {
        "numbers" => sizes
            .iter()
            .fold(element(parameter).size(), |bytes, it| bytes * it.as_u64().unwrap() as usize)
            .next_multiple_of(8),
        "ranked" => 8 * (3 + 2 * sizes.len()),
        form => panic!("no test passes an array that is {form}"),
    }
}

/// The place of each element, in row-major order.
fn places(offset: i64, shape: &[i64], strides: &[i64]) -> Vec<usize> {
    let along = |starts: Vec<i64>, (&size, &stride): (&i64, &i64)| {
        starts.iter().flat_map(|start| (0..size).map(move |index| start + index * stride)).collect()
    };
    shape.iter().zip(strides).fold(vec![offset], along).into_iter().map(|place| place as usize).collect()
}

fn row_major(shape: &[i64]) -> Vec<i64> {
    (1..=shape.len()).map(|inner| shape[inner..].iter().product()).collect()
}

fn words(memory: &[u8], address: usize, count: usize) -> Vec<i64> {
    memory[address..][..8 * count].as_chunks().0.iter().map(|&word| i64::from_le_bytes(word)).collect()
}

fn read(memory: &[u8], address: usize, parameter: &Value) -> Tensor {
    let element = element(parameter);
    let mut rank = list(&parameter["shape"]).len();
    let mut room = rank;
    let words = match parameter["form"].as_str().unwrap() {
        "numbers" => {
            let shape: Vec<i64> = list(&parameter["shape"]).iter().map(|size| size.as_i64().unwrap()).collect();
            [&[address as i64, 0, 0], &shape[..], &row_major(&shape)].concat()
        }
        "ranked" => words(memory, address, 3 + 2 * rank),
        _ => {
            rank = words(memory, address, 1)[0] as usize;
            room = 8;
            words(memory, address + 8, 3 + 2 * room)
        }
    };
    let shape = &words[3..][..rank];
    let strides = &words[3 + room..][..rank];
    let size = element.size();
    let mut bytes = Vec::new();
    for place in places(words[2], shape, strides) {
        let stored = &memory[words[0] as usize + place * size..][..size];
        let Some(width) = parameter["width"].as_u64() else {
            bytes.extend(stored);
            continue;
        };
        let low = stored.iter().rev().fold(0_u64, |bits, &byte| bits << 8 | u64::from(byte)) << (64 - width);
        let is_signed = width > 1 && element.name().starts_with('i');
        let value = if is_signed { (low.cast_signed() >> (64 - width)).cast_unsigned() } else { low >> (64 - width) };
        bytes.extend(&value.to_le_bytes()[..size]);
    }
    Tensor::from_bytes(element, &shape.iter().map(|&size| size as usize).collect::<Vec<_>>(), &bytes).unwrap()
}

/// The CPU's runtime takes these from the same crate, so both round alike.
fn supply_math(linker: &mut Linker<Vec<Tensor>>, import: &str) {
    mod corrected {
        pub use libm::*;
        pub use marlstone::dialects::math::real::{acosh, acoshf};
    }
    macro_rules! supply {
        ($($double:ident $single:ident($($argument:ident),+);)*) => {
            match import {
                $(
                    stringify!($double) => {
                        linker.func_wrap("env", import, |$($argument: f64),+| corrected::$double($($argument),+))
                    }
                    stringify!($single) => {
                        linker.func_wrap("env", import, |$($argument: f32),+| corrected::$single($($argument),+))
                    }
                )*
                _ => panic!("{import} is no function of C's math library"),
            }
        };
    }
    supply! {
        acos acosf(x); acosh acoshf(x); asin asinf(x); asinh asinhf(x); atan atanf(x); atan2 atan2f(y, x);
        atanh atanhf(x); cbrt cbrtf(x); cos cosf(x); cosh coshf(x); erf erff(x); erfc erfcf(x); exp expf(x);
        exp2 exp2f(x); expm1 expm1f(x); fma fmaf(x, y, z); fmod fmodf(x, y); log logf(x); log10 log10f(x);
        log1p log1pf(x); log2 log2f(x); pow powf(x, y); round roundf(x); sin sinf(x); sinh sinhf(x); tan tanf(x);
        tanh tanhf(x);
    }
    .unwrap();
}

impl Guest {
    pub fn new(source: &str) -> Self {
        Self::load(&super::compile(source).unwrap_or_else(|error| panic!("{error}\n{source}")))
    }

    pub fn load(bytes: &[u8]) -> Self {
        let engine = Engine::new(Config::default().wasm_relaxed_simd(false).set_max_recursion_depth(10_000));
        let module = Module::new(&engine, bytes).unwrap();
        let section = module.custom_sections().find(|section| section.name() == "marlstone").unwrap();
        let manifest: Value = serde_json::from_slice(section.data()).unwrap();

        let (mut store, mut linker) = (Store::new(&engine, Vec::new()), Linker::new(&engine));
        let hooks = Value::clone(&manifest["hooks"]);
        let record = move |mut caller: Caller<Vec<Tensor>>, _: i64, hook: i64, arguments: i64, _: i64| {
            let memory = caller.get_export("memory").and_then(|export| export.into_memory()).unwrap();
            let hook = &hooks[hook as usize];
            if let [parameter] = list(&hook["arguments"]) {
                let numbers = read(memory.data(&caller), arguments as usize, parameter);
                caller.data_mut().push(numbers);
            }
            0_i32
        };
        linker.func_wrap("env", "marlstone_hook", record).unwrap();
        for import in module.imports().filter(|import| import.name() != "marlstone_hook") {
            supply_math(&mut linker, import.name());
        }
        let instance = linker.instantiate_and_start(&mut store, &module).unwrap();
        Self { memory: instance.get_memory(&store, "memory").unwrap(), module, manifest, store, instance }
    }

    pub fn take_printed(&mut self) -> Vec<Tensor> {
        std::mem::take(self.store.data_mut())
    }

    pub fn memory_bytes(&self) -> usize {
        self.memory.data_size(&self.store)
    }

    pub fn allocate(&mut self, bytes: usize) -> usize {
        let allocate = self.instance.get_typed_func::<u32, u32>(&self.store, "allocate").unwrap();
        allocate.call(&mut self.store, bytes as u32).unwrap() as usize
    }

    fn write(&mut self, address: usize, parameter: &Value, tensor: &Tensor) {
        let (bytes, size) = (tensor.view().bytes(), tensor.element_type().size());
        if parameter["form"] == "numbers" {
            return self.memory.write(&mut self.store, address, bytes).unwrap();
        }
        let shape: Vec<i64> = tensor.shape().iter().map(|&size| size as i64).collect();
        let strides = list(&parameter["strides"]).iter().zip(row_major(&shape));
        let strides: Vec<i64> = strides.map(|(fixed, usual)| fixed.as_i64().unwrap_or(usual)).collect();
        let offset = parameter["offset"].as_i64().unwrap_or(0);
        let places = places(offset, &shape, &strides);
        let length = places.iter().max().map_or(0, |last| (last + 1) * size);
        let base = self.allocate(length);
        for (place, element) in places.iter().zip(bytes.chunks(size)) {
            self.memory.write(&mut self.store, base + place * size, element).unwrap();
        }
        let words = [&[base as i64, length as i64, offset], &shape[..], &strides].concat();
        self.memory
            .write(&mut self.store, address, &words.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>())
            .unwrap();
    }

    /// The address of each of a list of values, and the one after them.
    fn room_for(&mut self, parameters: &[Value]) -> Vec<usize> {
        let mut addresses = vec![self.allocate(parameters.iter().map(byte_count).sum())];
        parameters.iter().for_each(|parameter| addresses.push(addresses[addresses.len() - 1] + byte_count(parameter)));
        addresses
    }

    /// An error is `LINE: MESSAGE`, or what the engine says of a trap.
    pub fn call(&mut self, name: &str, inputs: &[Tensor]) -> Result<Vec<Tensor>, String> {
        let function = list(&self.manifest["functions"]).iter().find(|it| it["name"] == name).unwrap().clone();
        let [takes, gives] = ["arguments", "results"].map(|key| list(&function[key]));
        self.instance.get_typed_func::<(), ()>(&self.store, "reset").unwrap().call(&mut self.store, ()).unwrap();
        let (arguments, results) = (self.room_for(takes), self.room_for(gives));
        (0..takes.len()).for_each(|index| self.write(arguments[index], &takes[index], &inputs[index]));

        let entry = self.instance.get_typed_func::<(u32, u32), u32>(&self.store, &format!("@{name}")).unwrap();
        if entry.call(&mut self.store, (results[0] as u32, arguments[0] as u32)).map_err(|trap| trap.to_string())? == 0
        {
            return Ok(gives
                .iter()
                .zip(results)
                .map(|(parameter, address)| read(self.memory.data(&self.store), address, parameter))
                .collect());
        }
        let failure = words(self.memory.data(&self.store), 16, 3);
        let check = &self.manifest["checks"][failure[0] as usize];
        let mut message = check["message"].as_str().unwrap().to_owned();
        if check["hasNumbers"] == true {
            message = message.replace("{0}", &failure[1].to_string()).replace("{1}", &failure[2].to_string());
        }
        Err(format!("{}: {message}", check["position"]["line"]))
    }
}
