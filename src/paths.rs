//! The one form of a path in which it is compared with others: absolute, with its links resolved.

// On Windows the standard library's form starts with `\\?\`, which equals no path that a user types.
pub(crate) use dunce::canonicalize as canonical;
