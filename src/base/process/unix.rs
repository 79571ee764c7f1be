//! Faults, detached children and a stalled stdin, on Linux and macOS.

use std::ffi::{CString, OsStr, c_char, c_int};
use std::io::{self, ErrorKind};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicPtr, Ordering};
use std::time::Duration;

/// What to run after a fault: null, or a leaked list of C strings that ends in two null pointers.
static SUCCESSOR: AtomicPtr<Vec<*const c_char>> = AtomicPtr::new(std::ptr::null_mut());

/// Has a fault replace this process with the same executable, given `arguments` and then the
/// signal's name. All is made ready now, since a signal handler may not allocate.
pub fn after_a_fault_run(arguments: &[&OsStr]) {
    // On Linux, asking for the path would cost every prompt a system call.
    let program = match cfg!(target_os = "linux") {
        true => "/proc/self/exe".into(),
        false => super::own_path().unwrap_or_default(),
    };
    let leaked =
        |text: &OsStr| CString::new(text.as_encoded_bytes()).unwrap_or_default().into_raw();
    let words = [program.as_os_str()].into_iter().chain(arguments.iter().copied());
    let list = words.map(|word| leaked(word).cast_const()).chain([std::ptr::null(); 2]).collect();
    SUCCESSOR.store(Box::into_raw(Box::new(list)), Ordering::Release);
}

extern "C" fn on_fault(signal: c_int) {
    let name = match signal {
        libc::SIGBUS => c"SIGBUS",
        libc::SIGABRT => c"SIGABRT",
        _ => c"SIGSEGV",
    };
    // SAFETY: the list is never freed, and the swap gives it to one thread alone.
    let successor = unsafe { SUCCESSOR.swap(std::ptr::null_mut(), Ordering::Acquire).as_mut() };
    if let Some(list) = successor
        && let [.., last_argument, _end] = &mut list[..]
    {
        *last_argument = name.as_ptr();
        // SAFETY: a signal handler may call `execv`, and the list is of C strings and ends in null.
        unsafe { libc::execv(list[0], list.as_ptr()) };
    }
    // SAFETY: a signal handler may call `_exit`.
    unsafe { libc::_exit(0) }
}

/// Turns faults into a silent exit with code 0, or into what [`after_a_fault_run`] has set.
///
/// A mapped index that another program truncates in place raises `SIGBUS`, a failed allocation
/// `SIGABRT`, and a stack overflow `SIGSEGV`.
pub fn catch_faults() {
    // After an overflow the handler needs a stack of its own. Untouched, it costs nothing.
    const STACK_BYTES: usize = 64 << 10;
    static mut STACK: [u8; STACK_BYTES] = [0; STACK_BYTES];
    let stack = libc::stack_t { ss_sp: (&raw mut STACK).cast(), ss_flags: 0, ss_size: STACK_BYTES };
    // SAFETY: the memory lives as long as the process, and nothing else refers to it.
    unsafe { libc::sigaltstack(&raw const stack, std::ptr::null_mut()) };

    // SAFETY: all zeros is a valid `sigaction`, with an empty mask.
    let mut action: libc::sigaction = unsafe { std::mem::zeroed() };
    action.sa_sigaction = on_fault as *const () as libc::sighandler_t;
    // The successor must not inherit a blocked signal.
    action.sa_flags = libc::SA_ONSTACK | libc::SA_NODEFER;
    for signal in [libc::SIGBUS, libc::SIGABRT, libc::SIGSEGV] {
        // SAFETY: the action is valid, its handler is signal-safe, and the old one is not asked for.
        unsafe { libc::sigaction(signal, &raw const action, std::ptr::null_mut()) };
    }
}

/// Acts as a read of a bad address would, for the tests.
pub fn raise_fault() {
    // SAFETY: `raise` has no preconditions.
    unsafe { libc::raise(libc::SIGSEGV) };
}

/// Makes a write past `ulimit -f` fail like one to a full disk, instead of ending the process.
pub fn survive_file_size_limit() {
    // SAFETY: ignoring a signal runs no code.
    unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
}

/// Makes a child that outlives an interrupt meant for the host, and holds none of our pipes, which
/// the host would wait for.
pub fn detach(command: &mut Command) -> &mut Command {
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).process_group(0)
}

/// The id of the process that started this one.
pub fn parent_id() -> Option<u32> {
    Some(std::os::unix::process::parent_id())
}

/// One unbuffered read of stdin, which fails if nothing comes in time.
pub fn read_stdin_within(patience: Duration, buffer: &mut [u8]) -> io::Result<usize> {
    let mut stdin = libc::pollfd { fd: libc::STDIN_FILENO, events: libc::POLLIN, revents: 0 };
    // SAFETY: the pointer is to one valid `pollfd`, and the count says one.
    if unsafe { libc::poll(&raw mut stdin, 1, patience.as_millis() as c_int) } == 0 {
        return Err(ErrorKind::TimedOut.into());
    }
    // SAFETY: the pointer and the length are those of one writable slice.
    let count = unsafe { libc::read(stdin.fd, buffer.as_mut_ptr().cast(), buffer.len()) };
    usize::try_from(count).map_err(|_| io::Error::last_os_error())
}
