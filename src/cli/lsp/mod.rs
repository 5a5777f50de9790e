//! `marlstone lsp`: the Language Server Protocol on standard input and output.
//!
//! An edit only changes the text. It is read again once no more messages wait, or when a request needs it, so a burst of
//! keystrokes costs one reading.

mod answers;
mod positions;

use std::collections::BTreeMap;

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};

use self::{answers::Answerer, positions::Lines};
use super::Failure;
use crate::{editor::Document, ir::Context};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Register the dialects that this file defines in IRDL
    #[cfg(feature = "irdl")]
    #[arg(long, value_name = "FILE")]
    irdl_file: Option<std::path::PathBuf>,
    /// Some editors pass this. There is no other way to connect.
    #[arg(long, hide = true)]
    stdio: bool,
}

#[cfg_attr(not(feature = "irdl"), expect(unused_variables))]
pub(super) fn execute(context: &Context, arguments: &Arguments) -> Result<(), Failure> {
    #[cfg(feature = "irdl")]
    if let Some(path) = &arguments.irdl_file {
        super::files::load_dialects(context, path)?;
    }
    let (connection, threads) = Connection::stdio();
    let mut server = Server { context, connection, edited: BTreeMap::new(), read: BTreeMap::new() };
    let served = server.serve().map_err(|error| Failure::Message(error.to_string()));
    drop(server);
    // After a failure the reader may still wait for input, so it is not joined.
    served?;
    threads.join().map_err(|error| Failure::Message(error.to_string()))
}

type Served = Result<(), Box<dyn std::error::Error>>;

/// Each open file is either edited or read, by its URI.
struct Server<'c> {
    context: &'c Context,
    connection: Connection,
    edited: BTreeMap<String, Edited>,
    read: BTreeMap<String, Document<'c>>,
}

struct Edited {
    text: String,
    version: Value,
}

impl Server<'_> {
    fn serve(&mut self) -> Served {
        let (id, _) = self.connection.initialize_start()?;
        let about = json!({ "name": "marlstone", "version": env!("CARGO_PKG_VERSION") });
        self.connection
            .initialize_finish(id, json!({ "capabilities": answers::capabilities(), "serverInfo": about }))?;
        loop {
            let message = match self.connection.receiver.try_recv() {
                Ok(message) => message,
                Err(_) => {
                    self.read_edited()?;
                    self.connection.receiver.recv().map_err(|_| "the editor left without asking for a shutdown")?
                }
            };
            match message {
                Message::Request(request) if self.connection.handle_shutdown(&request)? => return Ok(()),
                Message::Request(request) => {
                    self.read_edited()?;
                    self.connection.sender.send(self.answer(request).into())?;
                }
                Message::Notification(notification) => self.take_note(notification)?,
                Message::Response(_) => {}
            }
        }
    }

    fn take_note(&mut self, Notification { method, mut params }: Notification) -> Served {
        let Some(uri) = params["textDocument"]["uri"].as_str().map(str::to_owned) else { return Ok(()) };
        let version = params["textDocument"]["version"].take();
        match method.as_str() {
            "textDocument/didOpen" => {
                self.take_text(&uri);
                if let Value::String(text) = params["textDocument"]["text"].take() {
                    self.edited.insert(uri, Edited { text, version });
                }
            }
            "textDocument/didChange" => {
                let Some(mut text) = self.take_text(&uri) else { return Ok(()) };
                for change in params["contentChanges"].as_array().into_iter().flatten() {
                    let range = Lines::new(&text).offsets(&change["range"]).unwrap_or(0..text.len());
                    text.replace_range(range, change["text"].as_str().unwrap_or_default());
                }
                self.edited.insert(uri, Edited { text, version });
            }
            "textDocument/didClose" => {
                self.take_text(&uri);
                self.publish(json!({ "uri": uri, "diagnostics": [] }))?;
            }
            _ => {}
        }
        Ok(())
    }

    fn take_text(&mut self, uri: &str) -> Option<String> {
        self.edited.remove(uri).map(|edited| edited.text).or_else(|| self.read.remove(uri).map(Document::into_text))
    }

    fn read_edited(&mut self) -> Served {
        while let Some((uri, Edited { text, version })) = self.edited.pop_first() {
            let document = Document::new(self.context, text);
            let diagnostics = Answerer::new(self.context, &document, &uri).diagnostics();
            self.publish(json!({ "uri": uri, "version": version, "diagnostics": diagnostics }))?;
            self.read.insert(uri, document);
        }
        Ok(())
    }

    fn publish(&self, params: Value) -> Served {
        let method = "textDocument/publishDiagnostics".to_owned();
        Ok(self.connection.sender.send(Notification { method, params }.into())?)
    }

    fn answer(&self, Request { id, method, params }: Request) -> Response {
        let Some(answer) = answers::for_method(&method) else {
            return Response::new_err(id, ErrorCode::MethodNotFound as i32, format!("there is no request `{method}`"));
        };
        let Some((uri, document)) = params["textDocument"]["uri"].as_str().and_then(|uri| self.read.get_key_value(uri))
        else {
            return Response::new_err(id, ErrorCode::InvalidParams as i32, "that file is not open".to_owned());
        };
        match answer(&Answerer::new(self.context, document, uri), &params) {
            Ok(result) => Response { id, response_result: Ok(result) },
            Err(error) => Response::new_err(id, ErrorCode::RequestFailed as i32, error.message().to_owned()),
        }
    }
}
