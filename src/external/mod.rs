//! Other people's code: child processes, toolchains and the engine protocol.
