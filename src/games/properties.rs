//! Seeded property tests of the rules.
