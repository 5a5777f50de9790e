//! An editor's side of the protocol, for one file.

use std::{
    io::BufReader,
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

pub const URI: &str = "file:///test.mlir";

pub struct Client {
    pub server: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    pub text: String,
    pub capabilities: Value,
    pub diagnostics: Vec<Value>,
}

impl Client {
    pub fn open(text: &str) -> Self {
        Self::open_with(&[], text)
    }

    pub fn open_with(flags: &[&str], text: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_marlstone"));
        let mut server = command.arg("lsp").args(flags).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (input, output) = (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()));
        let mut client =
            Self { server, input, output, text: text.to_owned(), capabilities: Value::Null, diagnostics: Vec::new() };
        client.capabilities =
            client.request("initialize", json!({ "capabilities": {} })).unwrap()["capabilities"].take();
        client.notify("initialized", json!({}));
        client.notify("textDocument/didOpen", json!({ "textDocument": { "uri": URI, "version": 0, "text": text } }));
        client.await_diagnostics();
        client
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.to_owned(), params)).write(&mut self.input).unwrap();
    }

    pub fn await_diagnostics(&mut self) {
        let Some(Message::Notification(published)) = Message::read(&mut self.output).unwrap() else {
            panic!("no diagnostics")
        };
        self.diagnostics = published.params["diagnostics"].as_array().unwrap().clone();
    }

    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, String> {
        Message::from(Request::new(1.into(), method.to_owned(), params)).write(&mut self.input).unwrap();
        let Some(Message::Response(response)) = Message::read(&mut self.output).unwrap() else { panic!("no response") };
        response.response_result.map_err(|error| error.message)
    }

    fn position(&self, offset: usize) -> Value {
        let line = self.text[..offset].split('\n').next_back().unwrap();
        json!({ "line": self.text[..offset].matches('\n').count(), "character": line.encode_utf16().count() })
    }

    /// The one place where `marked` stands, at its `|`.
    #[track_caller]
    fn find(&self, marked: &str) -> usize {
        let plain = marked.replace('|', "");
        assert_eq!(self.text.matches(&plain).count(), 1, "`{plain}` must stand once");
        self.text.find(&plain).unwrap() + marked.find('|').unwrap_or(0)
    }

    #[track_caller]
    pub fn try_ask(&mut self, method: &str, marked: &str, mut params: Value) -> Result<Value, String> {
        params["textDocument"] = json!({ "uri": URI });
        if !marked.is_empty() {
            params["position"] = self.position(self.find(marked));
        }
        self.request(&format!("textDocument/{method}"), params)
    }

    #[track_caller]
    pub fn ask(&mut self, method: &str, marked: &str) -> Value {
        self.try_ask(method, marked, json!({ "context": { "includeDeclaration": true } })).unwrap()
    }

    #[track_caller]
    pub fn replace(&mut self, old: &str, new: &str) {
        let start = self.find(old);
        let range = json!({ "start": self.position(start), "end": self.position(start + old.len()) });
        self.text.replace_range(start..start + old.len(), new);
        let changes = json!([{ "range": range, "text": new }]);
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": { "uri": URI, "version": 1 }, "contentChanges": changes }),
        );
        self.await_diagnostics();
    }

    pub fn offset(&self, position: &Value) -> usize {
        let lines = self.text.split_inclusive('\n').take(position["line"].as_u64().unwrap() as usize);
        let start: usize = lines.map(str::len).sum();
        let units: Vec<u16> =
            self.text[start..].encode_utf16().take(position["character"].as_u64().unwrap() as usize).collect();
        start + String::from_utf16(&units).unwrap().len()
    }

    /// `line: text` of something that has a range. Lines count from 1.
    pub fn quote(&self, item: &Value) -> String {
        let (start, end) = (&item["range"]["start"], &item["range"]["end"]);
        format!("{}: {}", start["line"].as_u64().unwrap() + 1, &self.text[self.offset(start)..self.offset(end)])
    }

    pub fn errors(&self) -> Vec<String> {
        self.diagnostics.iter().map(|diagnostic| self.quote(diagnostic)).collect()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}
