//! What `unix.rs` does with signals and process groups, as Windows does it.

use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind, Read};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use windows_sys::Win32::Foundation::{
    EXCEPTION_ACCESS_VIOLATION, HANDLE_FLAG_INHERIT, INVALID_HANDLE_VALUE, SetHandleInformation,
};
use windows_sys::Win32::System::Diagnostics::Debug::{
    EXCEPTION_POINTERS, RaiseException, SetUnhandledExceptionFilter,
};
use windows_sys::Win32::System::Diagnostics::ToolHelp::{
    CreateToolhelp32Snapshot, PROCESSENTRY32W, Process32FirstW, Process32NextW, TH32CS_SNAPPROCESS,
};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, DETACHED_PROCESS, GetCurrentProcess, SetThreadStackGuarantee,
    TerminateProcess,
};

/// How long a process that has crashed waits for the crash to be recorded.
const REPORT_PATIENCE: Duration = Duration::from_secs(3);

/// The arguments to run this executable with after a fault. Empty for no run.
static SUCCESSOR: Mutex<Vec<OsString>> = Mutex::new(Vec::new());

/// Has a fault run the same executable, given `arguments` and then the exception's code.
pub fn after_a_fault_run(arguments: &[&OsStr]) {
    if let Ok(mut successor) = SUCCESSOR.lock() {
        *successor = arguments.iter().map(OsString::from).collect();
    }
}

/// Turns faults into a silent exit with code 0, after what [`after_a_fault_run`] has set.
///
/// That covers a bad address, a mapped file that can no longer be read, and a stack overflow. A
/// failed allocation ends the process in a way that nothing can catch.
pub fn catch_faults() {
    // After an overflow the filter has only the stack that was set aside for it.
    let mut bytes = 128 << 10;
    // SAFETY: the pointer is to one number, which the call reads and writes.
    unsafe { SetThreadStackGuarantee(&raw mut bytes) };
    // SAFETY: the function has the signature of a filter, and lives as long as the process.
    unsafe { SetUnhandledExceptionFilter(Some(on_fault)) };
}

unsafe extern "system" fn on_fault(fault: *const EXCEPTION_POINTERS) -> i32 {
    // SAFETY: the system passes a valid pointer, and the record that it holds is valid too.
    let code = unsafe { (*(*fault).ExceptionRecord).ExceptionCode };
    // This thread may have no stack left, or hold a lock that the report needs.
    let (finished, finish) = mpsc::channel();
    let _ = thread::Builder::new().spawn(move || finished.send(run_successor(code)));
    let _ = finish.recv_timeout(REPORT_PATIENCE);
    // SAFETY: a process may end itself. Unlike `exit`, this runs no code that could fault again.
    unsafe { TerminateProcess(GetCurrentProcess(), 0) }
}

fn run_successor(code: i32) -> Option<()> {
    let arguments = SUCCESSOR.try_lock().ok().filter(|arguments| !arguments.is_empty())?;
    let mut command = Command::new(std::env::current_exe().ok()?);
    command.args(arguments.iter()).arg(format!("exception {code:#x}"));
    detach(&mut command).status().ok().map(drop)
}

/// Acts as a read of a bad address would, for the tests.
pub fn raise_fault() {
    // SAFETY: with a count of 0 the list of arguments is not read.
    unsafe { RaiseException(EXCEPTION_ACCESS_VIOLATION as u32, 0, 0, std::ptr::null()) };
}

/// Windows has no such limit.
pub fn survive_file_size_limit() {}

/// Makes a child that outlives an interrupt meant for the host, and holds none of our pipes.
pub fn detach(command: &mut Command) -> &mut Command {
    // A child gets every handle that may be inherited, whatever its own streams are. The host would
    // wait for it to close them.
    let streams =
        [io::stdin().as_raw_handle(), io::stdout().as_raw_handle(), io::stderr().as_raw_handle()];
    for stream in streams {
        // SAFETY: this changes one flag of a handle, and fails harmlessly on one that is not valid.
        unsafe { SetHandleInformation(stream, HANDLE_FLAG_INHERIT, 0) };
    }
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    command.creation_flags(DETACHED_PROCESS | CREATE_NEW_PROCESS_GROUP)
}

/// The id of the process that started this one. Windows gives it only in its list of all processes.
pub fn parent_id() -> Option<u32> {
    // SAFETY: the call takes no pointer.
    let list = unsafe { CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0) };
    if list == INVALID_HANDLE_VALUE {
        return None;
    }
    // SAFETY: the handle is open, and nothing else will close it.
    let list = unsafe { OwnedHandle::from_raw_handle(list) };
    let mut entry =
        PROCESSENTRY32W { dwSize: size_of::<PROCESSENTRY32W>() as u32, ..Default::default() };
    // SAFETY: the handle is a list of processes, and the entry states its own size.
    let mut found = unsafe { Process32FirstW(list.as_raw_handle(), &raw mut entry) };
    while found != 0 {
        if entry.th32ProcessID == std::process::id() {
            return Some(entry.th32ParentProcessID);
        }
        // SAFETY: as above.
        found = unsafe { Process32NextW(list.as_raw_handle(), &raw mut entry) };
    }
    None
}

/// One read of stdin, which fails if nothing comes in time. A pipe here cannot be polled, so another
/// thread reads, and is left behind if it stalls.
pub fn read_stdin_within(patience: Duration, buffer: &mut [u8]) -> io::Result<usize> {
    let (finished, finish) = mpsc::channel();
    let mut bytes = vec![0; buffer.len()];
    thread::Builder::new()
        .spawn(move || finished.send(io::stdin().read(&mut bytes).map(|count| (bytes, count))))?;
    let (bytes, count) = finish.recv_timeout(patience).map_err(|_| ErrorKind::TimedOut)??;
    buffer[..count].copy_from_slice(&bytes[..count]);
    Ok(count)
}
