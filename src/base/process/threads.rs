//! Starting as many worker threads as the system allows.

use std::sync::{Once, mpsc};
use std::thread;

use rayon::{ThreadBuilder, ThreadPoolBuilder};

/// Indexing gains little from more, and each has an allocator arena of its own.
const MAX_THREADS: usize = 16;
/// glibc reserves up to half of this for a thread, which counts against `ulimit -v`.
#[cfg(unix)]
const ADDRESS_SPACE_A_THREAD: libc::rlim_t = 256 << 20;

/// Sets up rayon's pool. Call it before any parallel work.
///
/// Rayon panics if one of its threads cannot start. So the threads are started first, and the pool
/// is made of those that did start, or of this thread alone.
pub fn start_thread_pool() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        let start = |_| {
            let (sender, work) = mpsc::channel();
            let worker = thread::Builder::new().spawn(move || work.recv().map(ThreadBuilder::run));
            worker.ok().map(|_| sender)
        };
        let workers: Vec<_> = (0..wanted_threads()).map_while(start).collect();
        let pool = ThreadPoolBuilder::new().num_threads(workers.len().max(1));
        // This fails only if a pool exists already.
        let _ = if workers.is_empty() {
            pool.use_current_thread().build_global()
        } else {
            let hand_over = |work: ThreadBuilder| {
                workers[work.index()].send(work).map_err(|_| std::io::ErrorKind::BrokenPipe.into())
            };
            pool.spawn_handler(hand_over).build_global()
        };
    });
}

fn wanted_threads() -> usize {
    let asked = std::env::var("RAYON_NUM_THREADS").ok().and_then(|text| text.parse().ok());
    let cores = || thread::available_parallelism().map_or(1, usize::from);
    asked
        .filter(|&count| count > 0)
        .unwrap_or_else(cores)
        .min(MAX_THREADS)
        .min(affordable_threads())
}

#[cfg(unix)]
fn affordable_threads() -> usize {
    let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
    // SAFETY: the pointer is to one valid `rlimit`, which a failure leaves as it is.
    unsafe { libc::getrlimit(libc::RLIMIT_AS, &raw mut limit) };
    usize::try_from(limit.rlim_cur / ADDRESS_SPACE_A_THREAD).unwrap_or(usize::MAX)
}

#[cfg(not(unix))]
fn affordable_threads() -> usize {
    usize::MAX
}
