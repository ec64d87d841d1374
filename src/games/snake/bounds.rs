//! The judge's bounds, and its exact layout of an input.
