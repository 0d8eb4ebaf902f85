"""Laws for other people's code. They need no oracle.

recognition (what is the subject?) -> duties (what does it owe?) -> the laws -> examination.
"""
