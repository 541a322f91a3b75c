# The abstracts are model-written, and describe no real study. A paper of any science can answer the questions.
abstracts:
  A clinical trial: Poor sleep is common on hospital wards and is thought to slow recovery after surgery. We aimed
    to determine whether amber night lighting improves sleep after hip replacement. In this randomised trial, 248
    adults at three hospitals were assigned to rooms with amber or standard white night lights. The primary outcome
    was total sleep time, measured by wrist actigraphy over four nights. Patients in amber rooms slept 41 minutes
    longer per night (95% CI 22 to 60; p < 0.001). Delirium occurred in 6% vs. 11% of patients, and falls did not
    differ between the groups. These findings suggest that amber lighting is a cheap and safe way to protect sleep
    in hospital.
  A field study: Wild bees are declining in many cities, yet little is known about the value of small green spaces.
    Here we examine whether planted tram tracks can support bee communities. We surveyed 36 track sections over two
    summers using pan traps and timed walks. We recorded 84 species, including 9 that are regionally threatened. Richness
    was 2.3 times higher on sections sown with native flowers than on mown grass. Our results indicate that transport
    corridors could link isolated urban habitats.
  With headings: 'BACKGROUND: Many children with asthma use their inhalers incorrectly. AIM: To test whether a two-minute
    video improves technique. DESIGN: We enrolled 130 children from eight pharmacies. Technique was scored by blinded
    nurses after six weeks. FINDINGS: Correct use rose from 38% to 71% with the video, and to 44% with a leaflet.
    INTERPRETATION: A short video at the counter may be enough to correct most errors.'
questions:
  beginner:
  - What is the aim of this study?
  - What are the main findings?
  - What do the authors conclude?
  - What are the limitations?
  student:
  - What is the aim of this study?
  - What methods were used?
  - What was measured?
  - How large was the sample?
  expert:
  - What are the main findings?
  - How were the data analysed?
  - What are the limitations?
  - Who funded the study?
