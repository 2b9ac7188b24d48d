"""The modelling kit: solids and paints, skeletons and poses, and their assembly into a model."""
