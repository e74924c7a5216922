"""Comments that a large model wrote from the code alone, and the training stage that uses them.

Authors write what they know, and a small model that imitates them learns to guess. These lessons
say only what the code shows, in one steady style.
"""
