//! A host that knows only what docs/wasm.md says.

use marlstone::codegen::{ElementType, Tensor};
use serde_json::Value;
use wasmi::{Config, Engine, Instance, Linker, Memory, Module, Store};

pub struct Guest {
    pub module: Module,
    pub manifest: Value,
    store: Store<()>,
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

impl Guest {
    pub fn new(source: &str) -> Self {
        let bytes = super::compile(source).unwrap_or_else(|error| panic!("{error}\n{source}"));
        let engine = Engine::new(Config::default().wasm_relaxed_simd(false).set_max_recursion_depth(10_000));
        let module = Module::new(&engine, bytes).unwrap_or_else(|error| panic!("invalid: {error}\n{source}"));
        let section = module.custom_sections().find(|section| section.name() == "marlstone").unwrap();
        let manifest = serde_json::from_slice(section.data()).unwrap();

        let (mut store, mut linker) = (Store::new(&engine, ()), Linker::new(&engine));
        linker.func_wrap("env", "marlstone_hook", |_: i64, _: i64, _: i64, _: i64| 0_i32).unwrap();
        macro_rules! supply {
            ($($name:ident($($argument:ident),+) $ty:ty;)*) => {
                $(linker.func_wrap("env", stringify!($name), |$($argument: $ty),+| libm::$name($($argument),+)).unwrap();)*
            };
        }
        supply! {
            fma(x, y, z) f64; fmod(x, y) f64; fmodf(x, y) f32; pow(x, y) f64; powf(x, y) f32; atan2(y, x) f64;
            sin(x) f64; sinf(x) f32; cos(x) f64; cosf(x) f32; sinh(x) f64; cosh(x) f64; exp(x) f64; expm1(x) f64;
            log(x) f64; round(x) f64; roundf(x) f32;
        }
        let instance = linker.instantiate_and_start(&mut store, &module).unwrap();
        Self { memory: instance.get_memory(&store, "memory").unwrap(), module, manifest, store, instance }
    }

    pub fn memory_bytes(&self) -> usize {
        self.memory.data_size(&self.store)
    }

    pub fn allocate(&mut self, bytes: usize) -> usize {
        let allocate = self.instance.get_typed_func::<u32, u32>(&self.store, "allocate").unwrap();
        allocate.call(&mut self.store, bytes as u32).unwrap() as usize
    }

    fn words(&self, address: usize, count: usize) -> Vec<i64> {
        self.memory.data(&self.store)[address..][..8 * count]
            .as_chunks()
            .0
            .iter()
            .map(|&it| i64::from_le_bytes(it))
            .collect()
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

    fn read(&self, address: usize, parameter: &Value) -> Tensor {
        let (element, sizes) = (element(parameter), list(&parameter["shape"]));
        let words = if parameter["form"] == "numbers" {
            let shape: Vec<i64> = sizes.iter().map(|size| size.as_i64().unwrap()).collect();
            [&[address as i64, 0, 0], &shape[..], &row_major(&shape)].concat()
        } else {
            self.words(address, 3 + 2 * sizes.len())
        };
        let ((shape, strides), size) = (words[3..].split_at(sizes.len()), element.size());
        let allocation = &self.memory.data(&self.store)[words[0] as usize..];
        let bytes: Vec<u8> =
            places(words[2], shape, strides).iter().flat_map(|it| &allocation[it * size..][..size]).copied().collect();
        Tensor::from_bytes(element, &shape.iter().map(|&size| size as usize).collect::<Vec<_>>(), &bytes).unwrap()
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
            return Ok(gives.iter().zip(results).map(|(parameter, address)| self.read(address, parameter)).collect());
        }
        let failure = self.words(16, 3);
        let check = &self.manifest["checks"][failure[0] as usize];
        let mut message = check["message"].as_str().unwrap().to_owned();
        if check["hasNumbers"] == true {
            message = message.replace("{0}", &failure[1].to_string()).replace("{1}", &failure[2].to_string());
        }
        Err(format!("{}: {message}", check["position"]["line"]))
    }
}
