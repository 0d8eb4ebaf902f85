"""The mathematics of J. Tohka, *Johdatus hahmontunnistukseen* (TUT 2009), a package a chapter."""
