//! Names the shared library, so that a program finds it by its search path and not where it was built.

fn main() {
    let is = |key: &str, value: &str| std::env::var(key).is_ok_and(|found| found == value);
    if is("CARGO_CFG_TARGET_VENDOR", "apple") {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-install_name,@rpath/libwile_c.dylib");
    } else if is("CARGO_CFG_TARGET_FAMILY", "unix") {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,libwile_c.so");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
