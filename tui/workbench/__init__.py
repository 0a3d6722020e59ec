"""The main scene, in which a user moves a line and explores the fit."""
