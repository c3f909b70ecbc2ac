//! The imports that a bundle has once it is translated to C.

// WebAssembly reaches the outside only through imports, and calling one is unsafe.
#![allow(unsafe_code)]

mod imports {
    #[link(wasm_import_module = "judge")]
    extern "C" {
        pub fn read(buffer: *mut u8, length: usize) -> usize;
        pub fn write(stream: i32, bytes: *const u8, length: usize);
        pub fn exit(code: i32) -> !;
        pub fn seed() -> u64;
    }
}

/// Reads some of stdin; 0 means its end.
pub fn read(buffer: &mut [u8]) -> usize {
    // SAFETY: the import writes at most `length` bytes.
    unsafe { imports::read(buffer.as_mut_ptr(), buffer.len()) }
}

/// The import itself exits if it cannot write.
pub fn write_output(bytes: &[u8]) -> Result<(), i32> {
    write(1, bytes);
    Ok(())
}

pub fn write_error(bytes: &[u8]) {
    write(2, bytes);
}

fn write(stream: i32, bytes: &[u8]) {
    // SAFETY: the import reads `length` bytes.
    unsafe { imports::write(stream, bytes.as_ptr(), bytes.len()) }
}

/// There is one thread.
pub fn flush_whichever_thread_exits() {}

pub fn exit(code: i32) -> ! {
    // SAFETY: the import touches no memory.
    unsafe { imports::exit(code) }
}

/// A seed that differs from run to run.
pub fn random_seed() -> u64 {
    // SAFETY: the import touches no memory.
    unsafe { imports::seed() }
}
