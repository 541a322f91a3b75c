# For any empirical paper. Copy this file, change it, and pass your copy to --form.
# A column has a name and a question. It may also have choices, a kind (number, list or yes or no),
# or "perspective: expert", which asks for whole sentences.
- name: aim
  question: What was the aim of this study?
- name: design
  question: What type of study design was used?
- name: population
  question: Who or what was studied?
- name: sample size
  question: How many participants or samples were included in the study?
  kind: number
- name: intervention
  question: What intervention, treatment or exposure was studied?
- name: comparator
  question: What was the control or comparison group?
- name: main outcome
  question: What was the main outcome that was measured?
- name: main result
  question: What was the main finding of this study?
  perspective: expert
- name: limitations
  question: What are the limitations of this study?
  perspective: expert
- name: funding
  question: Who funded this study?
  perspective: expert
- name: competing interests
  question: What competing interests do the authors declare?
