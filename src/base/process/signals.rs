//! The faults that no panic boundary catches.

/// Turns them into a silent exit with code 0.
///
/// A mapped index that another program truncates in place raises `SIGBUS`, a failed allocation
/// `SIGABRT`, and a stack overflow `SIGSEGV`.
#[cfg(unix)]
pub fn exit_quietly_on_faults() {
    extern "C" fn exit_quietly(_signal: libc::c_int) {
        // SAFETY: `_exit` is among the functions that a signal handler may call.
        unsafe { libc::_exit(0) }
    }

    // After an overflow the handler needs a stack of its own. Untouched, it costs nothing.
    const STACK_BYTES: usize = 64 << 10;
    static mut STACK: [u8; STACK_BYTES] = [0; STACK_BYTES];
    let stack = libc::stack_t { ss_sp: (&raw mut STACK).cast(), ss_flags: 0, ss_size: STACK_BYTES };
    // SAFETY: the memory lives as long as the process, and nothing else refers to it.
    unsafe { libc::sigaltstack(&raw const stack, std::ptr::null_mut()) };

    // SAFETY: all zeros is a valid `sigaction`, with an empty mask.
    let mut action: libc::sigaction = unsafe { std::mem::zeroed() };
    action.sa_sigaction = exit_quietly as *const () as libc::sighandler_t;
    action.sa_flags = libc::SA_ONSTACK;
    for signal in [libc::SIGBUS, libc::SIGABRT, libc::SIGSEGV] {
        // SAFETY: the action is valid, its handler is signal-safe, and the old one is not asked for.
        unsafe { libc::sigaction(signal, &raw const action, std::ptr::null_mut()) };
    }
}

/// Makes a write past `ulimit -f` fail like one to a full disk, instead of ending the process.
#[cfg(unix)]
pub fn survive_file_size_limit() {
    // SAFETY: ignoring a signal runs no code.
    unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
}

/// Windows lets no program truncate a mapped file.
#[cfg(not(unix))]
pub fn exit_quietly_on_faults() {}

#[cfg(not(unix))]
pub fn survive_file_size_limit() {}
