//! What the host does with the device's memory and queues.

use marlstone_parser::prelude::*;

use crate::{syntax::ASYNC, types::*, verify};

operations! {
    group gpu_host_operations;

    /// New memory on the device, which the host may be allowed to share.
    op Alloc = "gpu.alloc" {
        operands { async_dependencies*: TOKEN, dynamic_sizes*: INDEX, symbol_operands*: INDEX }
        flags { host_shared as "hostShared" }
        results { memref: ANY_MEMREF, async_token?: TOKEN }
        traits { OperandSegments }
        implements { ResultNames::each(&["memref", "asyncToken"]), Effects(&[Effect::allocate("memref")]) }
        syntax: format(
            "custom<Async>(type($async_token), $async_dependencies) (` ` `host_shared` $host_shared^)? ` ` `(` \
             $dynamic_sizes `)` (`` `[` $symbol_operands^ `]`)? attr-dict `:` type($memref)"
        ).with(&[ASYNC]),
        verify: verify::alloc,
    }

    /// Frees memory on the device.
    op Dealloc = "gpu.dealloc" {
        operands { async_dependencies*: TOKEN, memref: ANY_MEMREF }
        results { async_token?: TOKEN }
        implements { Effects(&[Effect::free("memref")]) }
        syntax: format(
            "custom<Async>(type($async_token), $async_dependencies) $memref attr-dict `:` type($memref)"
        ).with(&[ASYNC]),
    }

    family {
        operands { value: UNRANKED_MEMREF }
        syntax: format("$value attr-dict `:` type($value)"),
    } for {
        /// Lets the device reach the host's memory.
        op HostRegister = "gpu.host_register";
        /// Undoes `gpu.host_register`.
        op HostUnregister = "gpu.host_unregister";
    }

    /// Copies a memref, between the host and the device or within either.
    op Memcpy = "gpu.memcpy" {
        operands { async_dependencies*: TOKEN, dst: ANY_MEMREF, src: ANY_MEMREF }
        results { async_token?: TOKEN }
        implements { Effects(&[Effect::write("dst"), Effect::read("src")]) }
        syntax: format(
            "custom<Async>(type($async_token), $async_dependencies) $dst`,` $src `:` type($dst)`,` type($src) \
             attr-dict"
        ).with(&[ASYNC]),
        verify: verify::memcpy,
    }

    /// Sets each element of a memref.
    op Memset = "gpu.memset" {
        operands { async_dependencies*: TOKEN, dst: ANY_MEMREF, value: ANY_TYPE }
        results { async_token?: TOKEN }
        rules { same_element_type(&["dst", "value"]) }
        implements { Effects(&[Effect::write("dst")]) }
        syntax: format(
            "custom<Async>(type($async_token), $async_dependencies) $dst`,` $value `:` type($dst)`,` type($value) \
             attr-dict"
        ).with(&[ASYNC]),
    }

    /// Chooses the device for the operations that follow.
    op SetDefaultDevice = "gpu.set_default_device" {
        operands { dev_index: I32 }
        implements { Effects(&[Effect::anywhere(EffectKind::Write)]) }
        syntax: format("attr-dict $dev_index"),
    }

    /// Waits for tokens or, if it is `async`, gives one that is ready when they all are.
    op Wait = "gpu.wait" {
        operands { async_dependencies*: TOKEN }
        results { async_token?: TOKEN }
        syntax: format("custom<Async>(type($async_token), $async_dependencies) attr-dict").with(&[ASYNC]),
    }
}
