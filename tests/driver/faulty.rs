//! A Vulkan driver for tests. It is Mesa's lavapipe, but it claims to be hardware, and it fails when it is told to.
//!
//! `FAULTY_DRIVER_FOLDER` names a folder. A file there called `FAULT.once` makes the next such call fail, and
//! `FAULT.always` makes each one fail. The faults are `submit`, `wait`, `memory`, `shader`, `surface` and `swapchain`.

use std::{
    ffi::{CStr, c_char, c_int, c_void},
    path::PathBuf,
    sync::{
        OnceLock,
        atomic::{AtomicBool, Ordering},
    },
};

type Pointer = *mut c_void;
type Function = unsafe extern "C" fn();
type Lookup = unsafe extern "C" fn(Pointer, *const c_char) -> Option<Function>;

const RTLD_NOW: c_int = 2;
const OUT_OF_DEVICE_MEMORY: i32 = -2;
const DEVICE_LOST: i32 = -4;
const UNKNOWN: i32 = -13;
const SURFACE_LOST: i32 = -1_000_000_000;
const DISCRETE_GPU: u32 = 2;

/// A lost surface stays lost, however it is configured, until another is made.
static SURFACE_IS_LOST: AtomicBool = AtomicBool::new(false);

unsafe extern "C" {
    fn dlopen(name: *const c_char, flags: c_int) -> Pointer;
    fn dlsym(library: Pointer, name: *const c_char) -> Option<Function>;
}

/// The start of `VkPhysicalDeviceProperties`.
#[repr(C)]
struct Properties {
    versions_and_ids: [u32; 4],
    device_type: u32,
}

fn is_due(fault: &str) -> bool {
    let file = PathBuf::from(std::env::var_os("FAULTY_DRIVER_FOLDER").expect("no folder is named")).join(fault);
    file.with_extension("always").exists() || std::fs::remove_file(file.with_extension("once")).is_ok()
}

fn surface_is_lost(fault: &str) -> bool {
    SURFACE_IS_LOST.fetch_or(is_due(fault), Ordering::SeqCst);
    SURFACE_IS_LOST.load(Ordering::SeqCst)
}

/// Makes `wrap`, which puts each body in the place of the function of that name. `real()` passes the call on.
macro_rules! wrappers {
    ($real:ident; $($name:literal($($argument:ident: $type:ty),*) -> $result:ty $body:block)*) => {
        fn wrap(name: &CStr, function: Function) -> Function {
            $(if name == $name {
                type Signature = unsafe extern "C" fn($($type),*) -> $result;
                static REAL: OnceLock<Signature> = OnceLock::new();
                unsafe extern "C" fn wrapper($($argument: $type),*) -> $result {
                    // SAFETY: The arguments are the caller's own, for this function.
                    let $real = || unsafe { REAL.wait()($($argument),*) };
                    $body
                }
                // SAFETY: Vulkan gives the function of this name this signature, and so does whoever calls it.
                return unsafe {
                    REAL.get_or_init(|| std::mem::transmute::<Function, Signature>(function));
                    std::mem::transmute::<Signature, Function>(wrapper)
                };
            })*
            function
        }
    };
}

wrappers! {
    real;
    c"vkGetDeviceProcAddr"(device: Pointer, name: *const c_char) -> Option<Function> {
        // SAFETY: The name is a C string.
        real().map(|function| wrap(unsafe { CStr::from_ptr(name) }, function))
    }
    c"vkGetPhysicalDeviceProperties"(device: Pointer, properties: *mut Properties) -> () {
        real();
        // SAFETY: The driver has just filled it.
        unsafe { (*properties).device_type = DISCRETE_GPU }
    }
    c"vkQueueSubmit"(queue: Pointer, count: u32, work: Pointer, fence: u64) -> i32 {
        if is_due("submit") { DEVICE_LOST } else { real() }
    }
    c"vkWaitSemaphores"(device: Pointer, semaphores: Pointer, timeout: u64) -> i32 {
        // lavapipe is not really lost, and must finish before its memory is freed.
        let outcome = real();
        if is_due("wait") { DEVICE_LOST } else { outcome }
    }
    c"vkAllocateMemory"(device: Pointer, request: Pointer, allocator: Pointer, memory: Pointer) -> i32 {
        if is_due("memory") { OUT_OF_DEVICE_MEMORY } else { real() }
    }
    c"vkCreateGraphicsPipelines"(device: Pointer, cache: u64, count: u32, plans: Pointer, allocator: Pointer, made: Pointer) -> i32 {
        if is_due("shader") { UNKNOWN } else { real() }
    }
    c"vkCreateXlibSurfaceKHR"(instance: Pointer, window: Pointer, allocator: Pointer, surface: Pointer) -> i32 {
        SURFACE_IS_LOST.store(false, Ordering::SeqCst);
        real()
    }
    c"vkCreateSwapchainKHR"(device: Pointer, plan: Pointer, allocator: Pointer, swapchain: Pointer) -> i32 {
        if surface_is_lost("swapchain") { SURFACE_LOST } else { real() }
    }
    c"vkAcquireNextImageKHR"(device: Pointer, swapchain: u64, timeout: u64, semaphore: u64, fence: u64, index: Pointer) -> i32 {
        if surface_is_lost("surface") { SURFACE_LOST } else { real() }
    }
}

fn from_lavapipe(name: &CStr) -> Function {
    // SAFETY: Both take C strings, and the library is never closed.
    unsafe { dlsym(dlopen(c"libvulkan_lvp.so".as_ptr(), RTLD_NOW), name.as_ptr()) }.expect("lavapipe is missing")
}

/// # Safety
/// Only for the Vulkan loader to call.
#[unsafe(export_name = "vk_icdNegotiateLoaderICDInterfaceVersion")]
pub unsafe extern "C" fn negotiate(version: *mut u32) -> i32 {
    let real = from_lavapipe(c"vk_icdNegotiateLoaderICDInterfaceVersion");
    // SAFETY: It has this function's signature.
    unsafe { std::mem::transmute::<Function, unsafe extern "C" fn(*mut u32) -> i32>(real)(version) }
}

/// # Safety
/// Only for the Vulkan loader to call.
#[unsafe(export_name = "vk_icdGetInstanceProcAddr")]
pub unsafe extern "C" fn look_up(instance: Pointer, name: *const c_char) -> Option<Function> {
    let real = from_lavapipe(c"vk_icdGetInstanceProcAddr");
    // SAFETY: It has this function's signature, and the name is a C string.
    unsafe { Some(wrap(CStr::from_ptr(name), std::mem::transmute::<Function, Lookup>(real)(instance, name)?)) }
}
