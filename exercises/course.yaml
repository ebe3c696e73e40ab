name: {en: Introduction to Machine Learning, he: מבוא למערכות לומדות}
# Packs of a practice course check typed answers in full. A course that gives grades should not be one.
practice: true
seed: the bundled course is public, and so is this seed
