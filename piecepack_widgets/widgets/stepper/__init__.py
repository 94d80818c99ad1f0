"""The stepper, which draws a lesson."""
