name: {en: My course, he: הקורס שלי}
# Draws the hidden cases. Keep it, and this whole repository, from students.
seed: 'SEED'
