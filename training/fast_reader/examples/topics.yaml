# Things that readers ask of any paper. The wordings and the patterns are model-written, and are used only to make
# training questions: the reader itself has no rule for any of them.
#
# ask       wordings of the question
# find      marks a sentence that answers; the group `a`, if it matches, is the answer, and else the whole sentence
# heading   marks a section, or a part of a structured abstract, whose opening answers
# within    where `find` counts: abstract, opening (with the introduction), own (not where others' work is discussed), any
# mention       a paper in which this matches nothing does not answer; without a mention, absence proves nothing
# polar     yes or no questions: `yes` and `no` are tried on the answering sentences; `silent` answers when there are none
# kinds     choices, each with its names and a pattern that is tried on the answer
# Patterns ignore case.

aim:
  ask: ["What was the aim of the study?", "What is the objective of this paper?",
    "What did the authors set out to do?", "What is the purpose of this research?",
    "What question does the study address?", "What is the research question?", "What were the study's goals?",
    "Why was this study done?", "What is this paper about?", "What did the researchers want to find out?",
    "What does the paper try to achieve?", "What is the main goal of the work?", "Aim", "Study objective",
    "Purpose of the study", "What was investigated?", "What are the authors trying to show?",
    "Which problem does this work tackle?", "What is the focus of the article?",
    "What were the aims and objectives?", "What did the study intend to test?"]
  find: '\b(?:aim|objective|purpose|goal)s? of (?:this|the|our) (?:\w+ ){0,3}(?:study|paper|work|trial|review|article|research|analysis|investigation) (?:was|is|were|are)\b|\b(?:this|the present|our|the current) (?:study|paper|work|trial|review|article) (?:aim(?:s|ed)|was (?:designed|conducted|undertaken) to|sought|investigat|examin|evaluat|assess|explor|propos|present)|\bwe (?:aimed|sought|set out) to|^in this (?:paper|work), we (?:propose|present|introduce|investigate|study)'
  heading: '^(?:study )?(?:objective|aim|purpose)s?(?: of (?:the|this) study)?$'
  within: opening
  weight: 2
result:
  ask: ["What was the main result?", "What are the main findings?", "What did the study find?",
    "What is the key finding of the paper?", "What were the results?", "What did the authors discover?",
    "What was the most important finding?", "What do the results show?",
    "What is the principal result reported?", "Main result", "Key findings", "What did the experiments show?",
    "Summarise the main finding.", "What were the primary results of the research?",
    "What is the headline result?", "What was found?", "What did the analysis reveal?",
    "What is the take-home result?"]
  find: '^(?:\w+: )?(?:overall, )?(?:we (?:found|find|show) that|(?:our|the|experimental) (?:results|findings|experiments) (?:show|indicate|demonstrate|reveal)\w* that)|\bour .{0,40}outperforms|^(?!.*\b(?:baseline|demographic|considered|previous|characteristics))(?=.*\d).*\b(?:significantly|no significant diff)'
  heading: '^(?:conclusions?|interpretation)$'
  within: abstract
  weight: 2
conclusion:
  ask: ["What do the authors conclude?", "What was the conclusion of the study?", "What are the conclusions?",
    "Conclusion", "What conclusion did the researchers draw?", "How do the authors interpret their findings?",
    "What is the overall message of the paper?", "What can be concluded from this work?",
    "What is the bottom line?"]
  find: '^(?:in (?:conclusion|summary)|to conclude|we conclude|taken together|overall, (?:our|these|this)|collectively)\b'
  heading: '^(?:conclusions?(?:\(s\))?(?: and (?:relevance|implications))?|interpretation|authors. conclusions)$'
design:
  ask: ["What was the study design?", "What type of study is this?", "What kind of study was conducted?",
    "How was the study designed?", "Which research design did the authors use?", "What design was used?",
    "Study design", "Type of study", "What sort of research is it?", "What is the design of the experiment?",
    "What was the methodological design?", "Which study type does the paper report?",
    "What was the design of the trial?", "How would you classify this study's design?"]
  find: '(?:\b(?:this|we (?:conducted|performed|undertook|carried out|designed)|(?:study|trial) (?:was|is|used)(?: designed as)?|in this)|^(?:\w+: )?)(?: (?:was|is))? ?(?:an? )?(?P<a>(?:[\w/-]+,? ){0,5}?(?:randomi[sz]ed|cohort|cross-sectional|case.control|retrospective|prospective|observational|qualitative|quasi-experimental|cross-?over|longitudinal|mixed.methods?|double.blind|descriptive|systematic)[\w-]*,? (?:[\w/()-]+,? ){0,7}?(?:trial|study|survey|design|review|analysis|experiment))\b'
  heading: '^(?:study |trial |research )?design$'
  within: own
  weight: 2
  kinds:
    - {names: [randomised controlled trial, RCT, randomized trial, experimental], pattern: '(?<!non-)randomi[sz]ed'}
    - {names: [systematic review, review, meta-analysis or review, evidence synthesis], pattern: 'systematic|meta-analysis|scoping|^review'}
    - {names: [case-control study, case-control], pattern: 'case.control'}
    - {names: [cross-sectional study, survey, cross-sectional], pattern: 'cross-sectional|survey'}
    - {names: [cohort study, cohort, longitudinal study], pattern: 'cohort|longitudinal'}
    - {names: [qualitative study, interview study, qualitative], pattern: 'qualitative|interview'}
    - {names: [case report, case series], pattern: 'case (?:report|series)'}
    - {names: [modelling study, simulation, computational study], pattern: 'simulation|model'}
  polar:
    - {ask: ["Was the study randomised?", "Is this a randomized controlled trial?",
       "Were participants randomly assigned?", "Is it an RCT?"],
       'yes': '(?<!non-)(?<!non)randomi[sz]ed', 'no': 'retrospective|cross-sectional|observational|cohort|case.control|qualitative|non-?randomi'}
    - {ask: ["Was the study prospective?", "Were the data collected prospectively?"], 'yes': '\bprospective', 'no': retrospective}
    - {ask: ["Was the study retrospective?", "Is this a retrospective analysis?"], 'yes': retrospective, 'no': '\bprospective|randomi[sz]ed'}
    - {ask: ["Was it a multicentre study?", "Did more than one centre take part?"], 'yes': 'multi-?cent', 'no': 'single.(?:cent|site)|monocent'}
    - {ask: ["Is this an observational study?", "Was the design observational?"], 'yes': 'observational|cohort|cross-sectional|case.control', 'no': '(?<!non-)randomi[sz]ed'}
population:
  ask: ["Who were the participants?", "What population was studied?", "Who took part in the study?",
    "Which patients were included?", "Who was enrolled?", "What was the study population?",
    "What kind of subjects were studied?", "Population", "Participants", "Who or what was studied?",
    "On whom was the research done?", "What was the sample made up of?",
    "Which organisms or materials were examined?", "What were the study subjects?", "In whom was this tested?",
    "Who was recruited?", "What is the target group?", "Which people or animals did the study involve?"]
  find: '\b(?:total of|enrolled|recruited|included|randomi[sz]ed) [\d,]+ (?:consecutive )?(?P<a>(?:[a-z-]+ ){0,3}(?:patients|women|men|children|adults|infants|adolescents|students|volunteers) (?:with|undergoing|aged|who|scheduled for) [^,.;()]{4,80}?)(?= were| was| and randomly| in (?:a|this|the)| to | from | at | between|[,.;(])'
  heading: '^(?:participants|patients?(?:\(s\))?|subjects|population|study population|animals)$'
  headings_within: abstract
  within: abstract
  weight: 2
  kinds:
    - {names: [animals, non-human animals, laboratory animals], pattern: '\b(?:mice|rats?|pigs|cats|dogs|calves|beagles|mouse)\b'}
    - {names: [children, minors, children or adolescents], pattern: 'child|infant|adolescent|pediatric|girls'}
    - {names: [adults, adult humans, grown-ups], pattern: 'adult|women|\bmen\b|elderly'}
    - {names: [cell cultures, cells, in vitro samples], pattern: '\bcells?\b(?! (?:carcinoma|lung|disease))|cultures'}
size:
  ask: ["What was the sample size?", "How large was the sample?", "What is the total number of participants?",
    "Sample size", "How big was the study?", "What was the size of the study population?",
    "What was the total sample?", "Number of participants", "What number of subjects did the study include?",
    "What is the size of the sample analysed?", "What was N?"]
  count: ["How many participants were there?", "How many people took part?",
    "How many subjects were included in the study?", "How many patients were enrolled?",
    "How many participants were studied in total?", "How many people, animals or samples were studied?",
    "How many individuals were recruited?", "How many were included altogether?",
    "How many patients were randomised?", "How many units were in the sample?"]
  find: '(?:^(?:\w+: )?(?:in total, |overall, |altogether,? )?(?:a total of )?|\ba total of |\bwe (?:enrolled|recruited|included|randomi[sz]ed|randomly assigned) )(?P<a>(?:\d[\d,]*|(?:(?:one|two|three|four) hundred(?: and)? )?(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:[- ](?:one|two|three|four|five|six|seven|eight|nine))?) (?:[a-z-]+ ){0,3}?(?:patients|participants|subjects|women|men|children|adults|infants|adolescents|students|volunteers|individuals|people|rats|mice))\b(?:[^.;]{0,120}?\b(?:were (?:enrolled|recruited|included|randomi[sz]ed|randomly)|participated|took part)|(?<!^)(?= with| aged| to ))'
  within: abstract
  weight: 3
intervention:
  ask: ["What was the intervention?", "Which treatment was tested?", "What did the experimental group receive?",
    "Intervention", "What intervention or exposure was studied?", "What treatment was evaluated?",
    "What was given to the intervention group?", "What treatment, exposure or method was examined?",
    "Which therapy was investigated?", "What was being tested?", "What was the experimental treatment?",
    "What did the treatment arm get?", "What is the intervention under study?", "What was the active treatment?"]
  heading: '^interventions?(?:\(s\))?$'
  headings_within: abstract
comparator:
  ask: ["What was the comparator?", "What did the control group receive?",
    "What was the intervention compared with?", "Comparator", "Control condition", "What served as the control?",
    "What was the comparison group?", "Against what was the treatment compared?",
    "What was the control treatment?", "Which control or baseline was used for comparison?",
    "What did the control arm get?", "What was it compared against?", "What was the reference group?"]
treated:
  count: ["How many participants were in the intervention group?", "How many received the treatment?",
    "How many were assigned to the experimental arm?", "What was the size of the treatment group?",
    "How many patients got the intervention?", "How large was the intervention arm?"]
controls:
  count: ["How many participants were in the control group?", "How many controls were there?",
    "How many were assigned to the comparison arm?", "What was the size of the control group?",
    "How many patients got the comparator?", "How large was the control arm?"]
outcome:
  ask: ["What was the primary outcome?", "What was the main outcome measure?", "What did they measure?",
    "What was the primary endpoint?", "Main outcome", "Which outcome was assessed?",
    "What was the main variable measured?", "How was success measured?", "What was the dependent variable?",
    "What outcomes were evaluated?", "Which main outcome or quantity did the study measure?", "Outcome measures",
    "What was the key endpoint?"]
  find: '\b(?:primary|main) (?:efficacy |study )?(?:outcome|end ?-?point)s?(?: measures?| variables?| parameters?)?(?: (?:of|for|in) (?:this|the) (?:study|trial))? (?:was|were|is|are|will be|included) (?:defined as )?(?P<a>[^.;]{5,220}?)(?=[.;](?:\s|$)|,? (?:and )?(?:the )?secondary)'
  heading: '^(?:main |primary )outcomes?(?: (?:and )?measures?)?(?:\(s\))?$'
  within: own
  weight: 2
secondary:
  ask: ["What were the secondary outcomes?", "Which secondary endpoints were assessed?", "Secondary outcomes",
    "What other outcomes were measured besides the primary one?"]
  find: '\bsecondary (?:efficacy )?(?:outcome|end ?-?point)s?(?: measures?| variables?)? (?:was|were|is|are|will be|included?) (?P<a>[^.]{5,300})'
  within: own
  mention: 'secondary'
setting:
  ask: ["Where was the study conducted?", "In which country was the research done?", "What was the study setting?",
    "Setting", "Study location", "Where did the study take place?", "Where were the data collected?",
    "What was the study site?", "Where were participants recruited?", "What is the study area?"]
  find: '\b(?:study|trial|research|survey|experiment)s? (?:was|were) (?:conducted|carried out|performed|undertaken) (?:at|in) (?!accord|compliance|line|agreement|two (?:ph|st|pa)|order|\d{4}|a (?:double|random)|patients|healthy|children|adults|women|men\b)(?P<a>[^.;]{4,140}?)(?=[.;](?:\s|$)| from | between | during | and (?:was|approved)| after |,? with )'
  heading: '^(?:settings?|study (?:area|site|setting)s?|location)$'
  within: own
period:
  ask: ["When was the study conducted?", "Over what period were the data collected?",
    "When were participants recruited?", "Study period", "During which years did the study run?",
    "What were the dates of the study?", "When did data collection take place?"]
  find: '^(?=.*\b(?:conducted|enrol|recruit|collected|carried out|performed|included|randomi[sz]ed|sampled)).*?(?P<a>(?:between|from) (?:\d\d? )?(?:[A-Z][a-z]+ (?:\d\d?,? )?)?(?:(?:19|20)\d\d,? )?(?:and|to|through|until) (?:\d\d? )?(?:[A-Z][a-z]+ (?:\d\d?,? )?)?(?:19|20)\d\d)'
  within: own
  mention: '\b(?:in|from|between|during|to|since|of) (?:\w+ ){0,2}(?:19|20)\d\d\b'
follow_up:
  ask: ["How long was the follow-up?", "For how long were participants followed?", "Length of follow-up",
    "What was the duration of follow-up?"]
  find: '\b(?:follow(?:ed)?.up(?: period| time| duration)? (?:was|of|for)|followed for) (?:a (?:period|median|mean) of |up to |at least )?(?P<a>(?:[\d.]+|one|two|three|four|five|six|twelve)[ -](?:days?|weeks?|months?|years?))'
  within: own
  mention: 'follow|\b(?:weeks?|months?|years?|days?)\b'
age:
  ask: ["What was the mean age of the participants?", "How old were the participants?", "What was the average age?",
    "Age of the sample", "What was the age of the subjects?"]
  find: '\b(?:mean|median|average) (?:\(±? ?SD\) )?age(?: of (?:the )?(?:study )?\w+)?(?: was| of|:| =)? (?P<a>\d\d?(?:\.\d+)?(?: ?± ?[\d.]+)?(?: years)?)'
  within: own
  mention: '\bage[ds]?\b|\bold\b'
inclusion:
  ask: ["What were the inclusion criteria?", "Who was eligible?", "What were the eligibility criteria?",
    "Inclusion criteria", "What did participants need to qualify?"]
  find: '\b(?:inclusion|eligibility) criteria (?:were|was|are|included?|for)|\bwere eligible (?:if|for)|^eligible (?:patients|participants|subjects|women) (?:were|had)'
  heading: '^(?:inclusion|eligibility|selection) criteria$'
  within: own
  mention: 'inclu|eligib|criteri'
exclusion:
  ask: ["What were the exclusion criteria?", "Who was excluded from the study?", "Exclusion criteria",
    "On what grounds were people excluded?"]
  find: '\bexclusion criteria (?:were|was|are|included?|for)|\bwere excluded (?:if|from the study)|\bwe excluded (?:patients|participants|women)'
  heading: '^exclusion criteria$'
  within: own
  mention: 'exclu|eligib'
limitations:
  ask: ["What are the limitations of the study?", "What limitations do the authors acknowledge?",
    "What are the weaknesses of this work?", "Limitations", "What caveats do the authors mention?",
    "What shortcomings does the paper admit?", "What are the main drawbacks of the study?",
    "What limits the findings?", "Which limitations are discussed?",
    "Why should the results be interpreted with caution?",
    "What problems do the authors see in their own study?", "What are the threats to validity?"]
  find: '\b(?:a|one|the|another|main|major|first|potential|important|possible) (?:\w+ )?(?:limitation|weakness|shortcoming|caveat)s? (?:of|to|in) (?:this|our|the present|the current|the) (?:\w+ )?(?:study|trial|work|analysis|approach|research|paper|design)\b.{25}|\b(?:our|this|the present) (?:study|trial|work|analysis) (?:is|was) limited (?:by|in|to)|^(?:one|a|the main|another) (?:\w+ )?limitation (?:is|was)|^(?:study )?limitations (?:\w+ ){0,4}include|\b(?:several|some|a number of|few|\w+) (?:\w+ )?limitations\b[^,;:]{0,60}\.$'
  heading: '^(?:study )?limitations?(?: of (?:the|this|our) (?:study|trial))?$'
  announces: '^(?!.*\b(?:includ|such as|is that|was that))(?=.*\b(?:limitations|weaknesses)\b)[^:;]{0,130}[.:]$'
  mention: 'limitation|weakness|shortcoming|caveat|drawback|limited (?:by|to|in)|with caution|small (?:sample|number)|limits? (?:the|our)|could not|unable to|did not (?:\w+ )?(?:measure|assess)'
  weight: 3
  polar:
    - {ask: ["Do the authors discuss limitations?", "Does the paper mention any limitations?"], 'yes': '.', silent: 'No'}
future:
  ask: ["What future work is suggested?", "What do the authors recommend for further research?",
    "What are the next steps?", "Future directions", "What remains to be studied?"]
  find: '\b(?:future|further) (?:studies|research|work|trials|investigations?) (?:should|could|will|is needed|are needed|is required|are required|are warranted|is warranted)|\b(?:in|as|for) future work, we|\bin the future,? we'
  mention: 'future|further|warranted|are needed|plan to'
funding:
  ask: ["Who funded the study?", "What was the source of funding?", "How was the research financed?", "Funding",
    "Who paid for this work?", "Which organisations supported the research?", "Who sponsored the study?",
    "What grants supported this work?", "Where did the money for the project come from?",
    "What financial support did the authors receive?", "Funding source", "Who provided financial support?"]
  find: '\b(?:(?:work|study|research|trial|project|paper|article|it) (?:was|is|has been|were) (?:\w+ )?(?:in part )?(?:funded|supported|sponsored|financed)(?:,? in part,?)? (?:by|through|with)|funding (?:for this \w+ )?(?:was )?(?:provided|received|obtained) (?:by|from)|^(?:funded|supported) by) (?P<a>.{6,330}?)(?:\.?$|,? (?:who|which) (?:had|played))|\b(?:received no|did not receive any|no) (?:specific |external )?(?:funding|grant|financial support)|\bno (?:support or funding|sources? of funding)'
  heading: '^(?:funding(?: (?:sources?|statement|information|support))?|financial (?:support(?: and sponsorship)?|disclosure)|sources? of (?:funding|support)|grant support)$'
  mention: '\bfund|\bgrants?\b|sponsor|financ|supported (?:\w+ ){0,2}by|support (?:from|of)|foundation|fellowship|scholarship|award'
  weight: 3
  polar:
    - {ask: ["Did the study receive funding?", "Was the work externally funded?"], 'no': '\b(?:no|not|none|nil)\b(?!.*\brole)', 'yes': 'funded|supported|grant'}
    - {ask: ["Is the source of funding reported?", "Do the authors state who funded the work?"], 'yes': '.', silent: 'No'}
interests:
  ask: ["What competing interests do the authors declare?", "What conflicts of interest were reported?",
    "Competing interests", "Conflict of interest", "What do the authors say about conflicts of interest?",
    "What financial ties do the authors disclose?", "What is in the conflict of interest statement?",
    "Which interests did the authors disclose?", "What relationships with industry are declared?"]
  find: '\b(?:declares?d?|reports?|have|has|there (?:are|is)|disclose) (?:that )?(?:they have |there (?:are|is) )?no (?:\w+ ){0,3}(?:competing|conflicts? of|conflicting) (?:\w+ )?interests?|\bno (?:potential )?(?:competing interests?|conflicts? of interests?)|absence of any commercial or financial|\breceived (?:\w+ ){0,3}(?:honorari|consult\w+ fees|speaker)|\b(?:is an|are) employees? of'
  heading: '^(?:(?:declarations? of |potential )?(?:competing|conflicts? of|conflicting|duality of) (?:financial )?interests?(?: (?:statement|disclosures?))?|disclosures?(?: statement)?|declarations? of interests?)$'
  mention: 'competing (?:\w+ )?interest|conflicts? of interest|disclos|honorari|employee|consult|financial relationship|declar'
  weight: 3
  polar:
    - {ask: ["Do the authors have competing interests?", "Were any conflicts of interest declared?",
       "Did the authors report a conflict of interest?"],
       'yes': '^(?!.*\b(?:no|none)\b).*(?:received|employee|consult|honorari|patent)', 'no': '\b(?:no|none|absence)\b'}
ethics:
  ask: ["Who approved the study?", "Which ethics committee gave approval?", "Ethical approval",
    "What ethical approval was obtained?", "Which review board approved the protocol?"]
  find: '\b(?:approved by|approval (?:\w+ ){0,5}(?:from|by)) (?P<a>[^.;]{0,120}?(?:ethic|review board|IRB|animal care)[^.;]{0,140}?)(?=[.;](?:\s|$)|,? and (?:all|was|written|conducted|informed|the study))'
  heading: '^(?:ethic(?:s|al) (?:approval|statement)(?: and consent to participate)?)$'
  mention: 'ethic|review board|\bIRB\b|approv|helsinki'
  polar:
    - {ask: ["Was ethical approval obtained?", "Did an ethics committee approve the study?"], 'no': 'not (?:required|necessary|applicable)|unnecessary', 'yes': approv}
consent:
  ask: ["How was consent obtained?", "What is said about informed consent?"]
  find: '\binformed consent\b.{0,60}\b(?:obtained|waived|given)|\b(?:gave|provided|signed) (?:\w+ ){0,3}consent'
  mention: consent
  polar:
    - {ask: ["Did participants give informed consent?", "Was informed consent obtained?"], 'no': 'waived|not required', 'yes': consent}
registration:
  ask: ["What is the registration number?", "Where was the trial registered?", "Trial registration",
    "Under which number was the study registered?", "What is the registry identifier?",
    "What is the trial's ID in the registry?"]
  find: '(?P<a>\bNCT ?\d{8}|ISRCTN ?\d{8}|ACTRN ?\d{14}|ChiCTR[\w-]+\d|UMIN ?\d{9}|DRKS\d{8}|IRCT\d+N\d+|\bNTR ?\d{3,4}|CRD\d{11}|CTRI/[\d/]+)'
  within: own
  mention: 'regist|\bNCT|ISRCTN|clinicaltrials|eudract|prospero'
  polar:
    - {ask: ["Was the study registered?", "Is a registration number given?"], 'yes': '.', silent: 'No'}
data:
  ask: ["Where can the data be found?", "How can the data be accessed?", "Data availability",
    "What does the paper say about sharing its data?", "Where is the code or data available?",
    "How can I get the dataset?"]
  find: '\b(?:data(?:sets?)?|code|software|materials)\b.{0,110}\b(?:is|are|made|be) (?:\w+ly )?(?:available|deposited|accessible) (?:at|from|on|upon|in|via|online|through|under)|\ball relevant data are within'
  heading: '^(?:data (?:availability|sharing|accessibility)(?: statement)?|availability(?: of data and materials?| and implementation)?)$'
  mention: 'available|deposited|github|repository|accession|release'
statistics:
  ask: ["Which statistical tests were used?", "How were the data analysed?",
    "What statistical methods did the authors apply?", "Statistical analysis",
    "How were the groups compared statistically?"]
  find: '\b(?:were|was) (?:\w+ )?(?:analy[sz]ed|compared|tested|assessed) (?:\w+ ){0,4}?(?:using|with|by) (?P<a>[^.;]{0,80}?(?:t.tests?|ANOVA|ANCOVA|analysis of (?:co)?variance|regression|chi.squared? tests?|Whitney U? ?.?tests?|exact test|mixed.(?:effects )?models?|rank test|Wallis test))'
  within: own
  mention: 'statistic|t.test|anova|regression|chi.squar|whitney|wilcoxon|signific|analy[sz]'
software:
  ask: ["What software was used for the analysis?", "Which statistical package did they use?", "Software",
    "Which program were the data analysed in?"]
  find: '\b(?P<a>(?:IBM )?(?-i:SPSS|SAS|Stata|STATA|GraphPad Prism|MATLAB|Statistica|JMP|R(?= (?:version|software|statistical)))(?: (?:statistics|software|for windows))*,?(?: \(?(?:version|v\.?|release) ?| )?(?:\d+(?:\.\d+)*)?)'
  within: own
  mention: 'software|package|spss|\bsas\b|stata|prism|matlab|version|toolkit|implement|program|librar|python|torch|tensorflow'
harms:
  ask: ["What adverse events were reported?", "What side effects occurred?", "Adverse events",
    "Which harms were observed?", "What were the most common adverse effects?"]
  find: '\bmost (?:common|frequent)\w* (?:\w+ )?(?:adverse|side)|\bno (?:serious |severe |major |significant )?(?:adverse (?:events?|effects?|reactions?)|side.effects?) (?:were|was|occurred)'
  within: own
  mention: 'adverse|side.effect|complication|toxicit|safety|tolera|\bharm'
dropouts:
  ask: ["How many participants dropped out?", "How many were lost to follow-up?", "What was the attrition?",
    "What is reported about withdrawals or missing participants?"]
  find: '^(?=.*(?:\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|no)\b)).*\b(?:dropped out|were lost to follow.up|withdrew (?:from|consent))'
  within: own
  mention: 'drop.?(?:ped )?out|lost to|withdr|attrition|discontinu|complet'
concealment:
  ask: ["How was allocation concealed?", "What method of allocation concealment was used?", "Allocation concealment",
    "How was the assignment kept hidden until enrolment?",
    "How were recruiters prevented from foreseeing the allocation?"]
  find: '(?P<a>(?:(?:sequentially|consecutively|serially|numbered|opaque|sealed|closed|and)[, -]+){1,7}envelopes?)|\ballocation (?:sequence )?(?:was|were) concealed|\bconcealment (?:\w+ ){0,2}was'
  within: own
  mention: 'conceal|envelope|central(?:ly|i[sz]ed)? (?:\w+ )?random|interactive (?:voice|web)|pharmac(?:y|ist)|independent|third party|web-based'
sequence:
  ask: ["How was the randomisation sequence generated?", "What method of randomization was used?",
    "Sequence generation", "How were participants randomised?", "How was the allocation list produced?"]
  find: '^(?=.*\b(?:randomi[sz]|randomly|allocat)).*?(?P<a>computer(?:i[sz]ed)?[ -](?:generated|based) (?:[\w-]+ ){0,3}?(?:numbers?(?: table| list| sequence)?|lists?|sequences?|schedule|tables?|codes?|scheme)|(?:table of random numbers|random.numbers? (?:table|generator))|coin toss|drawing (?:of )?lots)'
  within: own
  mention: 'computer|random.number|coin|lots|block|generat|minimi[sz]ation|software|envelope'
blinding:
  ask: ["Who was blinded to the allocation?", "How was blinding done?", "Blinding",
    "Who was unaware of the group assignment?", "What masking was used?"]
  find: '^(?:\w+: )?(?P<a>[^.;]{0,30}(?:patients|participants|investigators?|assessors?|staff|observer|examiner|personnel|subjects)[^.;]{0,120}?) (?:were|was|remained) (?:all |kept )?(?:blind(?:ed)?|masked|unaware)|\bopen.label\b|\b(?:not (?:possible to )?blind|blinding was not)'
  within: own
  mention: 'blind|mask|unaware|open.label'
  polar:
    - {ask: ["Was the study blinded?", "Was blinding used?", "Was anyone masked to the allocation?"], 'no': 'open.label|not (?:\w+ ){0,2}blind|blinding was not', 'yes': 'blind|masked'}
hypothesis:
  ask: ["What was the hypothesis?", "What did the authors expect to find?", "What did they predict?", "Hypothesis"]
  find: '\b(?:we|it was) hypothesi[sz]ed? that|\bour hypothesis (?:was|is) that|\btest(?:ed)? the hypothesis that'
  heading: '^hypothes[ie]s$'
  within: opening
motivation:
  ask: ["What gap in knowledge motivated the study?", "What was not known before this study?",
    "What is the motivation for the work?", "What problem with earlier work do the authors identify?"]
  find: '\b(?:little is known|remains? (?:unclear|unknown|poorly understood)|few studies have|ha(?:s|ve) not (?:yet )?been (?:\w+ )?(?:studied|investigated|explored|evaluated))'
  within: opening
