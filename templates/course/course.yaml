name: {en: My course, he: הקורס שלי}
# The language of handouts and feedback: en, he or both.
lang: both
# Draws the hidden cases. Keep it, and this whole repository, from students.
seed: 'SEED'
