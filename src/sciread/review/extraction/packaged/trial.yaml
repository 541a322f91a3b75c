# For a randomised trial: the columns of the study form, the registration, and the facts behind a judgement of the
# risk of bias. The judgement itself is the reviewer's. Copy this file, change it, and pass your copy to --form.
- name: aim
  question: What was the aim of this study?
- name: design
  question: What type of study design was used?
- name: population
  question: Who were the participants?
- name: sample size
  question: How many participants were randomised?
  kind: number
- name: intervention
  question: What intervention was tested?
- name: comparator
  question: What did the control group receive?
- name: main outcome
  question: What was the primary outcome?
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
- name: registration
  question: What is the trial's registration number?
- name: sequence generation
  question: How was the random allocation sequence generated?
  perspective: expert
- name: allocation concealment
  question: How was the allocation concealed until participants were assigned?
  perspective: expert
- name: blinding
  question: Who was blinded to the assigned treatment?
  perspective: expert
- name: missing data
  question: How many participants were lost to follow-up, and how were missing data handled?
  perspective: expert
