"""The screens. They read the rules' state and never change it."""
