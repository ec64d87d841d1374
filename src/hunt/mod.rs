//! Finds, shrinks and explains the inputs on which a program or an engine is wrong.
