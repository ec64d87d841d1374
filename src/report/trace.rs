//! A game, tick by tick.
