// Written by scripts/latex_catalogue.py. Catalogue.cpp explains the fields.
{"",
 "",
 "",
 "@@en~ @@eq~ @@fi~ @@hy~ @@if~ @@in~ @@it~ @@li~ @@ma~ @@pa~ @@st~ @@sv~ @@te~ @@un~ @@wa~ "
 "@Alp~ @Dec~ @Esp~ @Inc~ @MM~ @Mii~ @Miv~ @Mi~ @M~ @Rom~ @abs~ @acc~ @aco~ @act~ @add~ @aft~ "
 "@alp~ @amp~ @ara~ @arg~ @arr~ @ars~ @aut~ @aux~ @bac~ @bad~ @beg~ @bez~ @bib~ @bit~ @bot~ "
 "@box~ @bre~ @bsp~ @cap~ @car~ @ccl~ @cdr~ @cen~ @cfl~ @cha~ @chc~ @che~ @chn~ @cir~ @cit~ "
 "@cla~ @cli~ @cln~ @cls~ @clu~ @col~ @com~ @con~ @cop~ @ctr~ @cur~ @das~ @dat~ @dbf~ @dbl~ "
 "@dec~ @def~ @dep~ @dis~ @doc~ @doe~ @dof~ @don~ @dot~ @dow~ @eha~ @ehb~ @ehc~ @ehd~ @elt~ "
 "@emp~ @end~ @enl~ @ens~ @enu~ @eqc~ @eqn~ @eqp~ @esp~ @eve~ @exe~ @exp~ @fco~ @fil~ @fin~ "
 "@fir~ @flc~ @flo~ @fls~ @flt~ @flu~ @fns~ @fon~ @foo~ @for~ @fpb~ @fpm~ @fps~ @fpt~ @fra~ "
 "@fre~ @get~ @gne~ @gob~ @gte~ @hal~ @han~ @hei~ @hig~ @hli~ @hol~ @hsp~ @hve~ @ice~ @ide~ "
 "@if@~ @ifa~ @ifb~ @ifc~ @ifd~ @iff~ @ifl~ @ifn~ @ifo~ @ifp~ @ifr~ @ifs~ @ifu~ @if~ @ign~ @iii~ "
 "@iim~ @iin~ @iip~ @iir~ @ima~ @imi~ @in@~ @inc~ @ind~ @inl~ @inm~ @inp~ @ins~ @ipa~ @irs~ "
 "@isa~ @ish~ @ist~ @ita~ @ite~ @iwh~ @ixp~ @ixs~ @ker~ @kil~ @klu~ @lab~ @lar~ @las~ @lat~ "
 "@lbi~ @lef~ @let~ @lig~ @lin~ @lis~ @loa~ @low~ @lta~ @mai~ @mak~ @mar~ @max~ @med~ @met~ "
 "@mid~ @min~ @mis~ @mkb~ @mkl~ @mkp~ @mpa~ @mpf~ @mpl~ @mul~ @m~ @nam~ @nbi~ @nee~ @neg~ @new~ "
 "@nex~ @ne~ @nmb~ @nni~ @no@~ @nob~ @noc~ @nod~ @noi~ @nol~ @nom~ @nop~ @nor~ @nos~ @not~ @nth~ "
 "@nxt~ @obs~ @odd~ @one~ @onl~ @opa~ @opc~ @opt~ @oth~ @out~ @ova~ @ovb~ @ovd~ @ovh~ @ovl~ "
 "@ovr~ @ovt~ @ovv~ @ovx~ @ovy~ @p@p~ @pag~ @par~ @pas~ @pbo~ @pen~ @per~ @pic~ @pkg~ @plu~ "
 "@pop~ @pr@~ @pre~ @pro~ @pti~ @pus~ @put~ @qen~ @qre~ @raw~ @rc@~ @rea~ @ref~ @rei~ @rem~ "
 "@req~ @res~ @rev~ @rig~ @rjf~ @rmf~ @rom~ @rsb~ @rta~ @rul~ @san~ @sav~ @sco~ @sdb~ @sec~ "
 "@seq~ @set~ @sff~ @sho~ @ski~ @sli~ @slo~ @spa~ @spe~ @spt~ @sqr~ @sse~ @sta~ @sto~ @stp~ "
 "@str~ @sve~ @swa~ @sxv~ @tab~ @tem~ @tes~ @tex~ @tf@~ @tfo~ @tha~ @the~ @thi~ @thm~ @tit~ "
 "@too~ @top~ @tot~ @tri~ @try~ @ttf~ @two~ @typ~ @ucl~ @une~ @unk~ @unu~ @upl~ @upv~ @use~ "
 "@ver~ @vii~ @vip~ @vli~ @vob~ @vpt~ @vsp~ @vtr~ @vve~ @war~ @wck~ @whi~ @who~ @wid~ @wrg~ "
 "@wri~ @wro~ @wtr~ @x@p~ @xDe~ @xad~ @xar~ @xbi~ @xce~ @xdb~ @xdi~ @xeq~ @xex~ @xfl~ @xfo~ "
 "@xhl~ @xif~ @xii~ @xip~ @xiv~ @xmp~ @xne~ @xnt~ @xob~ @xpr~ @xpt~ @xse~ @xta~ @xth~ @xtr~ "
 "@xty~ @xve~ @xvi~ @xxD~ @xxp~ @xxv~ @xxx~ @xym~ @yar~ @ydi~ @yeq~ @ymp~ @ynt~ @yth~ @ytr~ "
 "@yya~ @ztr~ @~ AA AE ActivateGenericHook AddToHook AddToHookNext AddToNoCaseChangeList "
 "AfterEndEnvironment Alph ArgumentSpecification Arrowvert AtBeginDocument AtBeginDvi "
 "AtBeginEnvironment AtEndDocument AtEndDvi AtEndEnvironment AtEndOfClass AtEndOfPackage "
 "BeforeBeginEnvironment Big Bigg Biggl Biggm Biggr Bigl Bigm Bigr BooleanFalse BooleanTrue Box "
 "CaseSwitch CheckCommand CheckEncodingSubset ClassError ClassInfo ClassNote ClassNoteNoLine "
 "ClassWarning ClassWarningNoLine ClearHookNext ClearHookRule CurrentFile CurrentFilePath "
 "CurrentFilePathUsed CurrentFileUsed CurrentOption DH DJ DebugHooksOff DebugHooksOn "
 "DebugMarksOff DebugMarksOn DebugShipoutsOff DebugShipoutsOn DeclareCaseChangeEquivalent "
 "DeclareCommandCopy DeclareCurrentRelease DeclareDefaultHookRule DeclareDocumentCommand "
 "DeclareDocumentEnvironment DeclareEmphSequence DeclareEncodingSubset DeclareEncodingSubset@~ "
 "DeclareErrorFont DeclareExpandableDocumentCommand DeclareFixedFont DeclareFontEncoding "
 "DeclareFontEncoding@~ DeclareFontEncodingDefaults DeclareFontFamily "
 "DeclareFontFamilySubstitution DeclareFontSeriesChangeRule DeclareFontSeriesDefault "
 "DeclareFontShape DeclareFontShape@~ DeclareFontShapeChangeRule DeclareFontSubstitution "
 "DeclareHookRule DeclareKeys DeclareMathAccent DeclareMathAlphabet DeclareMathDelimiter "
 "DeclareMathRadical DeclareMathSizes DeclareMathSymbol DeclareMathVersion DeclareOldFontCommand "
 "DeclareOption DeclarePreloadSizes DeclareRelease DeclareRobustCommand DeclareSizeFunction "
 "DeclareSymbolFont DeclareSymbolFont@~ DeclareSymbolFontAlphabet DeclareSymbolFontAlphabet@~ "
 "DeclareTextAccent DeclareTextAccentDefault DeclareTextCommand DeclareTextCommandDefault "
 "DeclareTextComposite DeclareTextCompositeCommand DeclareTextFontCommand DeclareTextSymbol "
 "DeclareTextSymbolDefault DeclareUnicodeCharacter DeclareUnknownKeyHandler Delta Diamond "
 "DisableGenericHook DisableHook DiscardShipoutBox DocumentMetadata Downarrow "
 "EndIncludeInRelease EndModuleRelease ExecuteOptions ExpandArgs ExplFileDate ExplLoaderFileDate "
 "ExplSyntaxOff ExplSyntaxOn FirstMark G@~ Gamma GenericError GenericInfo GenericWarning "
 "GetDocumentCommandArgSpec GetDocumentEnvironmentArgSpec GetIdInfo H IJ IeC IfBlankF IfBlankT "
 "IfBlankTF IfBooleanF IfBooleanT IfBooleanTF IfClassAtLeastTF IfClassLoadedTF "
 "IfClassLoadedWithOptionsTF IfDocumentMetadataTF IfFileExists IfFileExists@~ "
 "IfFontSeriesContextTF IfFormatAtLeastTF IfHookEmptyTF IfHookExistsTF IfMarksEqualTF IfNoValueF "
 "IfNoValueT IfNoValueTF IfPDFManagementActiveTF IfPackageAtLeastTF IfPackageLoadedTF "
 "IfPackageLoadedWithOptionsTF IfTargetDateBefore IfValueF IfValueT IfValueTF Im "
 "IncludeInRelease IndentBox InputIfFileExists InsertMark Join L LaTeX LaTeXe Lambda "
 "LastDeclaredEncoding LastMark Leftarrow Leftrightarrow LinkTargetOff LinkTargetOn LoadClass "
 "LoadClassWithOptions LoadFontDefinitionFile LogHook Longleftarrow Longleftrightarrow "
 "Longrightarrow MakeLinkTarget MakeLowercase MakeRobust MakeTitlecase MakeUppercase "
 "MessageBreak? NG NeedsTeXFormat NewCommandCopy NewDocumentCommand NewDocumentEnvironment "
 "NewExpandableDocumentCommand NewHook NewMarkClass NewMirroredHookPair NewModuleRelease "
 "NewReversedHook NextLinkTarget NoCaseChange O OE Omega OmitIndent OptionNotUsed P PackageError "
 "PackageInfo PackageNote PackageNoteNoLine PackageWarning PackageWarningNoLine "
 "PassOptionsToClass PassOptionsToPackage Phi Pi PopDefaultHookLabel Pr PreviousTotalPages "
 "ProcessKeyOptions ProcessList ProcessOptions ProcessedArgument ProvideDocumentCommand "
 "ProvideDocumentEnvironment ProvideExpandableDocumentCommand ProvideHook "
 "ProvideMirroredHookPair ProvideReversedHook ProvideTextCommand ProvideTextCommandDefault "
 "ProvidesClass ProvidesFile ProvidesPackage Psi PushDefaultHookLabel RawIndent RawNoindent "
 "RawParEnd RawShipout Re ReadonlyShipoutCounter Ref Relbar RemoveFromHook RenewCommandCopy "
 "RenewDocumentCommand RenewDocumentEnvironment RenewExpandableDocumentCommand RequirePackage "
 "RequirePackageWithOptions ReverseBoolean Rightarrow Roman S SS SetDefaultHookLabel SetKeys "
 "SetMathAlphabet SetMathAlphabet@~ SetSymbolFont SetSymbolFont@~ ShipoutBox ShowCommand "
 "ShowDocumentCommandArgSpec ShowDocumentEnvironmentArgSpec ShowFloat ShowHook Sigma "
 "SplitArgument SplitList TH TeX TeXXeTstate TextOrMath TextSymbolUnavailable Theta TopMark "
 "TrimSpaces UTFviii@~ UndeclareTextCommand Uparrow Updownarrow Upsilon UseHook "
 "UseLegacyTextSymbols UseName UseOneTimeHook UseRawInputEncoding UseTextAccent UseTextSymbol "
 "Vert Xi a aa above abovedisplayshortskip abovedisplayskip abovewithdelims accent accent@~ "
 "active active@~ acute add@~ addcontentsline addpenalty addto@~ addtocontents addtocounter "
 "addtolength addvspace adjdemerits advance ae afterassignment aftergroup aleph alloc@~ "
 "allocationnumber allowbreak alph alpha alpha@~ amalg and angle approx arabic arccos arcsin "
 "arctan arg array arraycolsep arrayrulewidth arraystretch arrowvert asciispace ast asymp atop "
 "atopwithdelims author b backslash badness bar baselineskip baselinestretch batchmode begin "
 "beginL beginR begingroup belowdisplayshortskip belowdisplayskip beta bezier bfdefault "
 "bfdefault@~ bfseries bfseries@~ bgroup bibcite bibdata bibitem bibliography bibliographystyle "
 "bibstyle big bigbreak bigcap bigcirc bigcup bigg biggl biggm biggr bigl bigm bigodot bigoplus "
 "bigotimes bigr bigskip bigskipamount bigsqcup bigtriangledown bigtriangleup biguplus bigvee "
 "bigwedge binoppenalty bm@~ bmod boldmath bordermatrix bot botfigrule? botmark botmarks "
 "bottomfraction bowtie box boxmaxdepth brace braceld bracelu bracerd braceru bracevert brack "
 "break breve brokenpenalty buildrel bullet bx@~ c c@~ calculate@~ cap capitalacute capitalbreve "
 "capitalcaron capitalcedilla capitalcircumflex capitaldieresis capitaldotaccent capitalgrave "
 "capitalhungarumlaut capitalmacron capitalnewtie capitalogonek capitalring capitaltie "
 "capitaltilde caption cases catcode cdot cdotp cdots cdp@~ center centering centerline cf@~ "
 "ch@~ char char@~ chardef chardef@~ check check@~ chi choose circ circle citation cite cl@~ "
 "clap cleaders cleardoublepage clearpage cline closein closeout clubpenalties clubpenalty "
 "clubsuit col@~ colon color@~ columnsep columnseprule columnwidth conditionally@~ cong "
 "contentsline coprod copy copy@~ copyright cos cosh cot coth count count@~ countdef "
 "counterwithin counterwithout cr crcr csc csname cup curr@~ currentgrouplevel currentgrouptype "
 "currentifbranch currentiflevel currentiftype d dag dagger dashbox dashv date day dblfigrule? "
 "dblfloatpagefraction dblfloatsep dbltextfloatsep dbltopfraction ddag ddagger ddot ddots "
 "deadcycles declare@~ def default@~ defaulthyphenchar defaultscriptratio "
 "defaultscriptscriptratio defaultskewchar define@~ deg delayed@~ delcode delimiter "
 "delimiterfactor delimitershortfall delta det detokenize development@~ dh diamond diamondsuit "
 "dim dimen dimen@~ dimendef dimeval dimexpr disable@~ discretionary displ@~ displayindent "
 "displaylimits displaylines displaymath displaystyle displaywidowpenalties displaywidowpenalty "
 "displaywidth div divide dj do@~ document document@~ documentclass documentstyle dont@~ "
 "dorestore@~ dospecials dot doteq dotfill dots doublehyphendemerits doublerulesep downarrow "
 "downbracefill dp dt@~ dump e@~ eTeXrevision eTeXversion edef efcode egroup eject ell else em "
 "em@~ emergencystretch emfontdeclare@~ emforce eminnershape emph empty empty@~ emptyset emreset "
 "enc@~ encodingdefault end end@~ endL endR endarray endcenter endcsname enddisplaymath "
 "enddocument endenumerate endeqnarray endequation endfilecontents endflushleft endflushright "
 "endgraf endgroup endinput enditemize endline endlinechar endlist endlrbox endmath endminipage "
 "endpicture endsloppypar endtabbing endtabular endtrivlist endverbatim enlargethispage enskip "
 "enspace ensuremath enumerate epsilon eqnarray eqno equation equiv errhelp errmessage error@~ "
 "errorcontextlines errorstopmode escapechar eta evensidemargin every@~ everycr everydisplay "
 "everyeof everyhbox everyjob everymath everypar everyvbox execute@~ exhyphenpenalty exists exp "
 "expand@~ expandafter expanded extracolsep extract@~ extrafloats f@~ fam familydefault fbox "
 "fboxrule fboxsep fi filbreak filec@~ filecontents filename@~ fill finalhyphendemerits finish@~ "
 "finph@~ finsm@~ firstmark firstmarks fix@~ fixed@~ fl@~ flat float@~ floatingpenalty "
 "floatpagefraction floatsep flushbottom flushleft flushright fmtname fmtversion fnsymbol font "
 "font@~ fontchardp fontcharht fontcharic fontcharwd fontdimen fontencoding fontfamily fontname "
 "fontseries fontseriesforce fontshape fontshapeforce fontsize fontsubfuzz footins footnote "
 "footnotemark footnoterule footnotesep footnotetext footref footskip forall fpeval frac frame "
 "framebox freeze@~ frenchspacing frown frozen@~ fussy futurelet g@~ gamma gcd gdef ge gen@~ "
 "genb@~ geq get@~ getanddefine@~ gets gg glb@~ global globaldefs glossary glueexpr glueshrink "
 "glueshrinkorder gluestretch gluestretchorder gluetomu gobble@~ goodbreak grave group@~ h@~ "
 "halign hangafter hangindent hat hb@~ hbadness hbar hbox headheight headsep heartsuit "
 "hexnumber@~ hfil hfill hfilneg hfuzz hgl@~ hglue hideoutput hideskip hidewidth hline hmode@~ "
 "hoffset holdinginserts hom hookleftarrow hookrightarrow hphantom hrule hrulefill hsize hskip "
 "hspace hss ht hyphenation hyphenchar hyphenpenalty i ialign if if@~ ifcase ifcat ifcsname "
 "ifdefined ifdim ifdt@~ ifeof iff iffalse iffontchar ifh@~ ifhbox ifhmode ifin@~ ifincsname "
 "ifinner ifmath@~ ifmaybe@~ ifmmode ifnot@~ ifnum ifodd ifpdfabsdim ifpdfabsnum ifpdfprimitive "
 "iftrue ifv@~ ifvbox ifvmode ifvoid ifx ignorespaces ignorespacesafterend ij imath immediate in "
 "in@~ include includeonly indent index inf infty init@~ input inputencodingname inputlineno "
 "insc@~ insert insertpenalties install@~ int interactionmode interdisplaylinepenalty "
 "interfootnotelinepenalty interlinepenalties interlinepenalty inteval intextsep intop iota is@~ "
 "itdefault item itemindent itemize itemsep iterate? itshape j jmath jobname joinrel jot k kappa "
 "ker kern kernel@~ kerneltmpDoNotUse kill l l@~ label labelformat labelsep labelwidth lambda "
 "land langle language lastbox lastkern lastlinefit lastnodetype lastpenalty lastskip lbrace "
 "lbrack lccode lceil ldotp ldots le leaders leadsto leavevmode leavevmode@~ left leftarrow "
 "leftarrowfill lefteqn leftharpoondown leftharpoonup lefthyphenmin leftline leftmargin "
 "leftmargini leftmarginii leftmarginiii leftmarginiv leftmarginkern leftmarginv leftmarginvi "
 "leftmark leftrightarrow leftskip legacyoldstylenums leq leqno let letterspacefont lfloor lg "
 "lgroup lhd lhook lim liminf limits limsup line linebreak linepenalty lineskip lineskiplimit "
 "linespread linethickness linewidth list listfiles listparindent ll llap lmoustache ln lnot "
 "load@~ locale log loggingall loggingoutput long longleftarrow longleftrightarrow longmapsto "
 "longrightarrow loop looseness lor lower lower@~ lowercase lpcode lq lrbox ltcmddate "
 "ltcmdhooksdate ltcmdhooksversion ltcmdversion ltfilehookdate ltfilehookversion lthooksdate "
 "lthooksversion ltmarksdate ltmarksversion ltmetadate ltmetaversion ltparadate ltparaversion "
 "ltshipoutdate ltshipoutversion ltx@~ m@~ mag magstep magstephalf makeatletter makeatother "
 "makebox makeglossary makeindex makelabel makeph@~ makesm@~ mapsto mapstochar marginpar "
 "marginparpush marginparsep marginparwidth mark markboth markright marks math math@~ mathaccent "
 "mathalpha? mathbf mathbin mathcal mathchar mathchar@~ mathchardef mathchoice mathclose "
 "mathcode mathdollar mathellipsis mathgroup mathhexbox mathinner mathit mathnormal mathop "
 "mathopen mathord mathpalette mathparagraph mathph@~ mathpunct mathrel mathring mathrm "
 "mathsection mathsf mathsm@~ mathsterling mathstrut mathsurround mathtt mathunderscore "
 "mathversion matrix max maxdeadcycles maxdepth maxdimen maybe@~ mbox mddefault mddefault@~ "
 "mdseries mdseries@~ meaning medbreak medmuskip medskip medskipamount medspace merge@~ message "
 "mho mid middle min minipage mkern models month moveleft moveright mp mskip mu muexpr "
 "multicolumn multiply multiput multispan muskip muskipdef mutoglue n@~ nabla narrower natural "
 "ne nearrow neg negmedspace negthickspace negthinspace neq new@~ newbox newcommand newcount "
 "newcounter newdimen newenvironment newfam newfont newhelp newif newinsert newlabel newlanguage "
 "newlength newline newlinechar newmarks newmuskip newpage newread newsavebox newskip newtheorem "
 "newtie newtoks newwrite nfss@~ ng ni no@~ noaccents@~ noalign noboundary nobreak nobreakdashes "
 "nobreakspace nocite nocorr? nocorrlist noexpand nofiles noindent nointerlineskip nolimits "
 "nolinebreak non@~ nonfrenchspacing nonscript nonstopmode nonumber nopagebreak noprotrusion "
 "normalbaselines normalbaselineskip normalcolor? normalfont normallineskip normallineskiplimit "
 "normalmarginpar normalsfcodes normalshape normalsize not not@~ notin nu null "
 "nulldelimiterspace nullfont number numberline numexpr nwarrow o o@~ oalign obeycr obeyedline "
 "obeyedspace obeylines obeyspaces oddsidemargin odot oe offinterlineskip oint ointop "
 "oldstylenums omega ominus omit on@~ onecolumn ooalign openin openout openup operator@~ oplus "
 "or oslash otimes outer outer@~ output outputpenalty oval over overbrace overfullrule "
 "overleftarrow overline overrightarrow overwithdelims owns p@~ pagebreak pagedepth pagediscards "
 "pagefilllstretch pagefillstretch pagefilstretch pagegoal pagenumbering pageref pageshrink "
 "pagestretch pagestyle pagetotal paperheight paperwidth par par@~ paragraphmark parallel parbox "
 "parfillskip parindent parsep parshape parshapedimen parshapeindent parshapelength parskip "
 "partial partokencontext partokenname partopsep patch@~ patterns pausing pdfadjustspacing "
 "pdfannot pdfcatalog pdfcolorstack pdfcolorstackinit pdfcompresslevel pdfcopyfont "
 "pdfcreationdate pdfdecimaldigits pdfdest pdfdestmargin pdfdraftmode pdfeachlinedepth "
 "pdfeachlineheight pdfelapsedtime pdfendlink pdfendthread pdffiledump pdffilemoddate "
 "pdffilesize pdffirstlineheight pdffontattr pdffontexpand pdffontname pdffontobjnum pdffontsize "
 "pdfgamma pdfgentounicode pdfglyphtounicode pdfhorigin pdfignoreddimen pdfimageapplygamma "
 "pdfimagegamma pdfimagehicolor pdfimageresolution pdfincludechars pdfinclusioncopyfonts "
 "pdfinclusionerrorlevel pdfinfo pdfinsertht pdflastannot pdflastlinedepth pdflastlink "
 "pdflastobj pdflastxform pdflastximage pdflastximagecolordepth pdflastximagepages pdflastxpos "
 "pdflastypos pdflinkmargin pdfliteral pdfmajorversion pdfmapfile pdfmapline pdfmdfivesum "
 "pdfminorversion pdfnames pdfnoligatures pdfnormaldeviate pdfobj pdfobjcompresslevel pdfoutline "
 "pdfoutput pdfpageattr pdfpagebox pdfpageheight pdfpageref pdfpageresources pdfpagesattr "
 "pdfpagewidth pdfpkmode pdfpkresolution pdfprimitive pdfprotrudechars pdfpxdimen pdfrandomseed "
 "pdfrefobj pdfrefxform pdfrefximage pdfresettimer pdfrestore pdfretval pdfsave pdfsavepos "
 "pdfsetmatrix pdfsetrandomseed pdfshellescape pdfstartlink pdfstartthread pdfstrcmp "
 "pdfsuppressptexinfo pdftexbanner pdftexrevision pdftexversion pdfthread pdfthreadmargin "
 "pdftracingfonts pdftrailer pdfuniformdeviate pdfuniqueresname pdfvorigin pdfxform pdfxformname "
 "pdfximage pdfximagebbox penalty perp ph@~ phantom phi pi pickup@~ pictur@~ picture pkgcls@~ pm "
 "pmatrix pmod poptabs postdisplaypenalty pounds pr@~ prec preceq predisplaydirection "
 "predisplaypenalty predisplaysize prepare@~ pretolerance prevdepth prevgraf prim@~ prime "
 "process@~ prod propto protect? protected protected@~ provide@~ providecommand ps@~ psi "
 "pushtabs put qbezier qbeziermax qquad quad quitvmode quote@~ r r@~ radical raggedbottom "
 "raggedleft raggedright raise raisebox rangle rbrace rbrack rceil read readline reenable@~ ref "
 "refstepcounter reinstall@~ relax? relbar relpenalty rem@~ remove@~ removelastskip renew@~ "
 "renewcommand renewenvironment repeat requestedLaTeXdate reserved@~ reset@~ restglb@~ restore@~ "
 "restorecr reversemarginpar rfloor rgroup rhd rho rhook right rightarrow rightarrowfill "
 "rightharpoondown rightharpoonup righthyphenmin rightleftharpoons rightline rightmargin "
 "rightmarginkern rightmark rightskip rlap rlh@~ rmdefault rmfamily rmoustache rmsubstdefault "
 "robust@~ roman romannumeral root rootbox rpcode rq rule s@~ samepage savebox savinghyphcodes "
 "savingvdiscards sb sbox scantokens scdefault scriptfont scriptscriptfont scriptscriptstyle "
 "scriptspace scriptstyle scrollmode scshape searrow sec secdef sectionmark select@~ selectfont "
 "series@~ seriesdefault seriesdefault@~ set@~ setbox setcounter setlanguage setlength setminus "
 "settodepth settoheight settowidth sfcode sfdefault sffamily sfsubstdefault sh@~ shapedefault "
 "sharp shipout shortstack show show@~ showbox showboxbreadth showboxdepth showgroups "
 "showhyphens showifs showlists showoutput showoverfull showstream showthe showtokens sigma sim "
 "simeq sin sinh sixt@~ size@~ skew skewchar skip skip@~ skipdef skipeval slash sldefault sloppy "
 "sloppypar slshape smallbreak smallint smallskip smallskipamount smash smile sp sp@~ space "
 "spacefactor spaceskip spadesuit span special split@~ splitbotmark splitbotmarks splitdiscards "
 "splitfirstmark splitfirstmarks splitmaxdepth splittopskip sqcap sqcup sqrt sqrtsign sqsubset "
 "sqsubseteq sqsupset sqsupseteq ss sscdefault sscshape stackrel star stepcounter stockheight "
 "stockwidth stop stretch string string@~ strip@~ strut strutbox sub@~ subf@~ subparagraphmark "
 "subsectionmark subset subseteq subsubsectionmark succ succeq sum sup suppressfloats supset "
 "supseteq surd sw@~ swarrow swdefault swshape symbol symletters symoperators synctex t t@~ "
 "tabbing tabbingsep tabcolsep tabskip tabular tabularnewline? tagcode tan tanh tau tc@~ tencirc "
 "tencircw tenln tenlnw test@~ text@~ textacutedbl textascendercompwordmark textasciiacute "
 "textasciibreve textasciicaron textasciicircum textasciidieresis textasciigrave textasciimacron "
 "textasciitilde textasteriskcentered textbackslash textbaht textbar textbardbl textbf "
 "textbigcircle textblank textborn textbraceleft textbraceright textbrokenbar textbullet "
 "textcapitalcompwordmark textcelsius textcent textcentoldstyle textcircled textcircledP "
 "textcolonmonetary textcommaabove textcommabelow textcompsubstdefault textcompwordmark "
 "textcopyleft textcopyright textcurrency textdagger textdaggerdbl textdblhyphen "
 "textdblhyphenchar textdegree textdied textdiscount textdiv textdivorced textdollar "
 "textdollaroldstyle textdong textdownarrow texteightoldstyle textellipsis textemdash textendash "
 "textestimated texteuro textexclamdown textfiguredash textfiveoldstyle textfloatsep textflorin "
 "textfont textfouroldstyle textfraction textfractionsolidus textgravedbl textgreater "
 "textguarani textheight texthorizontalbar textinterrobang textinterrobangdown textit textlangle "
 "textlbrackdbl textleaf textleftarrow textlegacyasteriskcentered textlegacybardbl "
 "textlegacybullet textlegacydagger textlegacydaggerdbl textlegacyparagraph "
 "textlegacyperiodcentered textlegacysection textless textlira textlnot textlquill textmarried "
 "textmd textmho textminus textmu textmusicalnote textnaira textnineoldstyle "
 "textnonbreakinghyphen textnormal textnumero textohm textonehalf textoneoldstyle textonequarter "
 "textonesuperior textopenbullet textordfeminine textordmasculine textparagraph "
 "textperiodcentered textpertenthousand textperthousand textpeso textpilcrow textpm "
 "textquestiondown textquotedblleft textquotedblright textquoteleft textquoteright "
 "textquotesingle textquotestraightbase textquotestraightdblbase textrangle textrbrackdbl "
 "textrecipe textreferencemark textregistered textrightarrow textrm textrquill textsc "
 "textsection textservicemark textsevenoldstyle textsf textsixoldstyle textsl textssc "
 "textsterling textstyle textsubscript textsuperscript textsurd textsw textthreeoldstyle "
 "textthreequarters textthreequartersemdash textthreesuperior texttildelow texttimes "
 "texttrademark texttt texttwelveudash texttwooldstyle texttwosuperior textulc textunderscore "
 "textup textuparrow textvisiblespace textwidth textwon textyen textzerooldstyle th thanks the "
 "theenumi theenumii theenumiii theenumiv theequation thefootnote thempfn thempfootnote theta "
 "thetotalpages thicklines thickmuskip thickspace thinlines thinmuskip thinspace thispagestyle "
 "thr@~ tilde time times title tmspace to toks toks@~ toksdef tolerance top topfigrule? "
 "topfraction topmargin topmark topmarks topsep topskip tracingall tracingassigns "
 "tracingcommands tracingfonts tracinggroups tracingifs tracinglostchars tracingmacros "
 "tracingnesting tracingnone tracingonline tracingoutput tracingpages tracingparagraphs "
 "tracingrestores tracingscantokens tracingstacklevels tracingstats triangle triangleleft "
 "triangleright trivlist try@~ tryif@~ ttdefault ttfamily ttsubstdefault tw@~ two@~ twocolumn "
 "typein typeout u uccode uchyph ulcdefault ulcshape unboldmath undeclare@~ underbar underbrace "
 "underline unexpanded unhbox unhcopy unitlength unkern unless unlhd unpenalty unqu@~ unquote@~ "
 "unrestored@~ unrhd unskip unvbox unvcopy uparrow upbracefill update@~ updefault updownarrow "
 "uplus upper@~ uppercase upshape upsilon use@~ usebox usecounter usefont usepackage v v@~ "
 "vadjust valign value varbigtriangledown varbigtriangleup varepsilon varphi varpi varrho "
 "varsigma vartheta vbadness vbox vcenter vdash vdots vec vector vee verb verb@~ verbatim "
 "verbatim@~ verbvisiblespace version@~ vert vfil vfill vfilneg vfuzz vgl@~ vglue vline voffset "
 "voidb@~ vphantom vrule vsize vskip vspace vsplit vss vtop wd wedge widehat widetilde "
 "widowpenalties widowpenalty wlog wp wr write wrong@~ x@~ xdef xi xleaders xspaceskip year z@~ "
 "zap@~ zeta "},
{"article.cls",
 "",
 "",
 "@@pr~ @cla~ @cur~ @dot~ @eve~ @fil~ @for~ @gte~ @idx~ @lis~ @mak~ @nor~ @odd~ @ope~ @par~ "
 "@pnu~ @pts~ @raw~ @spa~ @tex~ @toc~ Huge LARGE Large LoadClass OT1~ abovecaptionskip abstract "
 "abstractname appendix appendixname baselinestretch belowcaptionskip bf bibindent c@~ cal cf@~ "
 "cl@~ contentsname default@~ description descriptionlabel documentclass ds@~ enc@~ endabstract "
 "enddescription endfigure endfigure* endquotation endquote endtable endtable* "
 "endthebibliography endtheindex endtitlepage endverse ext@~ f@~ figure figure* figurename "
 "fnum@~ font@~ footnoterule footnotesize fps@~ ftype@~ huge ifin@~ indexname indexspace it l@~ "
 "labelenumi labelenumii labelenumiii labelenumiv labelitemfont labelitemi labelitemii "
 "labelitemiii labelitemiv large listfigurename listoffigures listoftables listtablename "
 "maketitle mit newblock normalsize p@~ paragraph part partname pkgcls@~ ps@~ quotation quote "
 "refname reserved@~ rm sc scriptsize section sf size@~ sl small subitem subparagraph subsection "
 "subsubitem subsubsection table table* tablename tableofcontents thebibliography theenumi "
 "theenumii theenumiii theenumiv theequation thefigure theindex thepage theparagraph thepart "
 "thesection thesubparagraph thesubsection thesubsubsection thetable tiny titlepage today tt "
 "usepackage verse "},
{"report.cls",
 "",
 "",
 "@@pr~ @cha~ @cla~ @cur~ @dot~ @end~ @eve~ @fil~ @for~ @gte~ @idx~ @lis~ @mak~ @nor~ @odd~ "
 "@ope~ @par~ @pnu~ @pts~ @raw~ @sch~ @spa~ @tex~ @toc~ Huge LARGE Large LoadClass OT1~ "
 "abovecaptionskip abstract abstractname appendix appendixname baselinestretch belowcaptionskip "
 "bf bibindent bibname c@~ cal cf@~ chapter chaptermark chaptername cl@~ contentsname default@~ "
 "description descriptionlabel documentclass ds@~ enc@~ endabstract enddescription endfigure "
 "endfigure* endquotation endquote endtable endtable* endthebibliography endtheindex "
 "endtitlepage endverse ext@~ f@~ figure figure* figurename fnum@~ font@~ footnoterule "
 "footnotesize fps@~ ftype@~ huge if@~ ifin@~ indexname indexspace it l@~ labelenumi labelenumii "
 "labelenumiii labelenumiv labelitemfont labelitemi labelitemii labelitemiii labelitemiv large "
 "listfigurename listoffigures listoftables listtablename maketitle mit newblock normalsize p@~ "
 "paragraph part partname pkgcls@~ ps@~ quotation quote reserved@~ rm sc scriptsize section sf "
 "size@~ sl small subitem subparagraph subsection subsubitem subsubsection table table* "
 "tablename tableofcontents thebibliography thechapter theenumi theenumii theenumiii theenumiv "
 "theequation thefigure theindex thepage theparagraph thepart thesection thesubparagraph "
 "thesubsection thesubsubsection thetable tiny titlepage today tt usepackage verse "},
{"book.cls",
 "",
 "",
 "@@pr~ @cha~ @cla~ @cur~ @dot~ @end~ @eve~ @fil~ @for~ @gte~ @idx~ @lis~ @mak~ @mkb~ @nor~ "
 "@odd~ @ope~ @par~ @pnu~ @pts~ @raw~ @sch~ @spa~ @toc~ Huge LARGE Large LoadClass OT1~ "
 "abovecaptionskip appendix appendixname backmatter baselinestretch belowcaptionskip bf "
 "bibindent bibname c@~ cal cf@~ chapter chaptermark chaptername cl@~ contentsname default@~ "
 "description descriptionlabel documentclass ds@~ enc@~ enddescription endfigure endfigure* "
 "endquotation endquote endtable endtable* endthebibliography endtheindex endtitlepage endverse "
 "ext@~ f@~ figure figure* figurename fnum@~ font@~ footnoterule footnotesize fps@~ frontmatter "
 "ftype@~ huge if@~ ifin@~ indexname indexspace it l@~ labelenumi labelenumii labelenumiii "
 "labelenumiv labelitemfont labelitemi labelitemii labelitemiii labelitemiv large listfigurename "
 "listoffigures listoftables listtablename mainmatter maketitle mit newblock normalsize p@~ "
 "paragraph part partname pkgcls@~ ps@~ quotation quote reserved@~ rm sc scriptsize section "
 "sectionmark sf size@~ sl small subitem subparagraph subsection subsubitem subsubsection table "
 "table* tablename tableofcontents thebibliography thechapter theenumi theenumii theenumiii "
 "theenumiv theequation thefigure theindex thepage theparagraph thepart thesection "
 "thesubparagraph thesubsection thesubsubsection thetable tiny titlepage today tt usepackage "
 "verse "},
{"letter.cls",
 "",
 "",
 "@@pr~ @cla~ @cur~ @eve~ @fil~ @for~ @gte~ @lis~ @mak~ @mla~ @nob~ @nor~ @odd~ @pre~ @pro~ "
 "@pts~ @raw~ @sta~ @tex~ @xpr~ @ypr~ Huge LARGE Large LoadClass OT1~ address baselinestretch bf "
 "cal cc ccname cf@~ closing default@~ description descriptionlabel documentclass ds@~ enc@~ "
 "encl enclname enddescription endletter endquotation endquote endverse f@~ font@~ footnoterule "
 "footnotesize fromaddress fromlocation fromname fromsig headtoname huge ifin@~ indentedwidth it "
 "l@~ labelcount labelenumi labelenumii labelenumiii labelenumiv labelitemfont labelitemi "
 "labelitemii labelitemiii labelitemiv large letter location longindentation makelabels mit "
 "mlabel name normalsize opening p@~ pagename pkgcls@~ ps ps@~ quotation quote reserved@~ "
 "returnaddress rm sc scriptsize sf signature size@~ sl small startbreaks startlabels stopbreaks "
 "stopletter telephone telephonenum theenumi theenumii theenumiii theenumiv theequation thepage "
 "tiny today tt usepackage verse "},
{"minimal.cls",
 "",
 "",
 "@@pr~ @cla~ @fil~ @gte~ @nor~ @raw~ LoadClass OT1~ cf@~ default@~ documentclass ds@~ enc@~ f@~ "
 "font@~ normalsize pkgcls@~ reserved@~ size@~ thepage usepackage "},
{"proc.cls",
 "article.cls ",
 "",
 "@@pr~ @raw~ copyrightspace ds@~ enc@~ if@~ pagename size@~ "},
{"amsart.cls",
 "amsbsy.sty amsfonts.sty amsgen.sty amsmath.sty amsopn.sty amstext.sty amsthm.sty ",
 "amstex.sty ",
 "@@an~ @@pr~ @Fal~ @PII~ @Rom~ @Tru~ @URL~ @adj~ @adm~ @and~ @bib~ @cap~ @cfl~ @cit~ @cla~ "
 "@cle~ @clo~ @com~ @cop~ @cur~ @dat~ @ded~ @def~ @dh~ @eve~ @ext~ @flo~ @foo~ @idx~ @ind~ @key~ "
 "@lis~ @log~ @mai~ @mak~ @mar~ @mkb~ @nil~ @nor~ @odd~ @opa~ @pnu~ @pri~ @pts~ @raw~ @rei~ "
 "@rev~ @sec~ @ser~ @set~ @ski~ @slo~ @spe~ @sse~ @sta~ @sub~ @toc~ @tra~ @typ~ @upp~ @wri~ "
 "@xco~ @xse~ @xsk~ @yth~ DH DJ DOTSB? DOTSI? DOTSX? Huge ISSN LARGE Large LoadClass MR MRhref "
 "Mc OMX/~ OT1~ PII SK@~ SMALL Small Tiny U/~ URL URLhref abovecaptionskip abstract abstractbox "
 "abstractname address addresses align*~ align@~ alsoname altucnm and andify appendix "
 "appendixname article@~ author author@~ authors baselinestretch bb@~ belowcaptionskip bf "
 "bibliofont bibliographystyle bibname binrel@~ bottomfraction bysame c@~ calclayout "
 "captionindent cf@~ citeform cl@~ cleardouble@~ cleardoublepage? commby contentsname "
 "contentsnamefont contrib contribs copyins copyrightholder copyrightinfo copyrightyear curraddr "
 "curraddrname currentissue currentmonth currentvolume currentyear datename dateposted "
 "dblfloatpagefraction dbltopfraction dedicatory default@~ description descriptionlabel dh dj "
 "documentclass ds@~ email emailaddrname enc@~ end@~ endabstract enddescription enddoc@~ "
 "endfigure endfigure* endquotation endquote endtable endtable* endthebibliography endtheindex "
 "endtitlepage endverse enumerate eonly@~ equation*~ except ext@~ f@~ figure figure* figurename "
 "floatpagefraction fnum@~ font@~ footnoterule footnotesize for for@~ forany fps@~ ftype@~ "
 "fullwidthdisplay gather*~ huge if@~ iftagsleft@~ indentlabel indexname indexspace issueinfo it "
 "itemize keywords keywordsname l@~ labelenumi labelenumii labelenumiii labelenumiv labelitemi "
 "labelitemii labelitemiii labelitemiv large larger leftmark linespacing listfigurename listisep "
 "listoffigures listoftables listtablename maketitle markboth markleft newblock newswitch "
 "nonbreakingspace normalparindent normalsize normaltopskip nxandlist p@~ pageinfo? pagespan "
 "paragraph paragraphname part partname pkgcls@~ printindex ps@~ publname? qed@~ quotation quote "
 "r@~ refname reserved@~ revertcopyright rightmark rm sc scriptsize section sectionname see "
 "seealso seename seeonly seeonlyname set@~ setFalse setTrue sf sf@~ shortauthors size@~ sl "
 "sloppy small smaller specialsection split@~ ssf@~ start@~ subitem subjclass subjclassname "
 "subjclassname@~ subparagraph subparagraphname subsection subsectionname subsubitem "
 "subsubsection subsubsectionname table table* tablename tableofcontents textfraction textprime "
 "tf@~ thanks thanks@~ thankses thebibliography theenumii theenumiii theenumiv thefigure "
 "theindex thepage theparagraph thepart thesection thesubparagraph thesubsection "
 "thesubsubsection thetable thmheadnl? tiny title titlepage tocappendix tocchapter toccontribs "
 "tocparagraph tocpart tocsection tocsubparagraph tocsubsection tocsubsubsection today "
 "topfraction translator translname trivlist tt upchars@~ upn uppercasenonmath urladdr "
 "urladdrname usepackage verse volinfo? wraptoccontribs x@~ xandlist xcontribs "},
{"amsbook.cls",
 "amsbsy.sty amsfonts.sty amsgen.sty amsmath.sty amsopn.sty amstext.sty amsthm.sty ",
 "amstex.sty ",
 "@@an~ @@pr~ @Fal~ @Rom~ @Tru~ @URL~ @adj~ @and~ @bib~ @cap~ @cfl~ @cha~ @cit~ @cla~ @com~ "
 "@cop~ @cur~ @dat~ @ded~ @def~ @dh~ @eve~ @ext~ @flo~ @foo~ @idx~ @ind~ @key~ @lis~ @mai~ @mak~ "
 "@mar~ @mkb~ @nil~ @nor~ @odd~ @opa~ @par~ @pnu~ @pts~ @raw~ @rei~ @sch~ @sec~ @set~ @ski~ "
 "@slo~ @spa~ @spe~ @sse~ @sta~ @sub~ @toc~ @tra~ @typ~ @upp~ @wri~ @xse~ @xsk~ @yth~ DH DJ "
 "DOTSB? DOTSI? DOTSX? Huge LARGE Large LoadClass MR MRhref Mc OMX/~ OT1~ SK@~ SMALL Small Tiny "
 "U/~ URL URLhref abovecaptionskip abstract abstractbox abstractname address addresses align*~ "
 "align@~ alsoname altucnm and andify appendix appendixname aufm author authors backmatter "
 "baselinestretch bb@~ belowcaptionskip bf bibliofont bibliographystyle bibname binrel@~ "
 "bottomfraction bysame c@~ calclayout captionindent cf@~ chapter chaptermark chaptername "
 "chapterrunhead citeform cl@~ cleardouble@~ cleardoublepage? contentsname copyins "
 "copyrightholder copyrightinfo copyrightyear curraddr curraddrname datename dateposted "
 "dblfloatpagefraction dbltopfraction dedicatory default@~ description descriptionlabel dh dj "
 "documentclass ds@~ email emailaddrname enc@~ endabstract enddescription endfigure endfigure* "
 "endquotation endquote endtable endtable* endthebibliography endtheindex endtitlepage endverse "
 "endxcb enumerate equation*~ except ext@~ f@~ figure figure* figurename floatpagefraction "
 "fnum@~ font@~ footnoterule footnotesize for for@~ forany fps@~ frontmatter ftype@~ "
 "fullwidthdisplay gather*~ huge if@~ iftagsleft@~ indentlabel indexchap indexintro indexname "
 "indexspace it itemize keywords keywordsname l@~ labelenumi labelenumii labelenumiii "
 "labelenumiv labelitemi labelitemii labelitemiii labelitemiv large larger leftmark linespacing "
 "listfigurename listisep listoffigures listoftables listtablename mainmatter maketitle markboth "
 "markleft newblock newswitch nonbreakingspace normalparindent normalsize normaltopskip "
 "nxandlist p@~ paragraph paragraphname part partmark partname partrunhead pkgcls@~ printindex "
 "ps@~ qed@~ quotation quote r@~ refname reserved@~ rightmark rm sc scriptsize section "
 "sectionmark sectionname sectionrunhead see seealso seename seeonly seeonlyname setFalse "
 "setTrue sf sf@~ shortauthors size@~ sl sloppy small smaller specialsection split@~ ssf@~ "
 "subitem subjclass subjclassname subjclassname@~ subparagraph subparagraphname subsection "
 "subsectionname subsubitem subsubsection subsubsectionname table table* tablename "
 "tableofcontents textfraction textprime tf@~ thanks thanks@~ thankses thebibliography "
 "thechapter theenumii theenumiii theenumiv thefigure theindex thepage theparagraph thepart "
 "thesection thesubparagraph thesubsection thesubsubsection thetable thmheadnl? tiny title "
 "titlepage tocappendix tocchapter tocparagraph tocpart tocsection tocsubparagraph tocsubsection "
 "tocsubsubsection today topfraction translator translname trivlist tt upchars@~ upn "
 "uppercasenonmath urladdr urladdrname usepackage verse x@~ xandlist xcb "},
{"amsproc.cls",
 "amsbsy.sty amsfonts.sty amsgen.sty amsmath.sty amsopn.sty amstext.sty amsthm.sty ",
 "amstex.sty ",
 "@@an~ @@pr~ @Fal~ @Rom~ @Tru~ @URL~ @adj~ @adm~ @and~ @bib~ @cap~ @cfl~ @cit~ @cla~ @cle~ "
 "@clo~ @com~ @cop~ @cur~ @dat~ @ded~ @def~ @dh~ @eve~ @ext~ @flo~ @foo~ @idx~ @ind~ @key~ @lis~ "
 "@log~ @mai~ @mak~ @mar~ @mkb~ @nil~ @nor~ @odd~ @opa~ @pnu~ @pts~ @raw~ @rei~ @sec~ @ser~ "
 "@set~ @ski~ @slo~ @spe~ @sse~ @sta~ @sub~ @toc~ @tra~ @typ~ @upp~ @wri~ @xco~ @xse~ @xsk~ "
 "@yth~ DH DJ DOTSB? DOTSI? DOTSX? Huge LARGE Large LoadClass MR MRhref Mc OMX/~ OT1~ SK@~ SMALL "
 "Small Tiny U/~ URL URLhref abovecaptionskip abstract abstractbox abstractname address "
 "addresses align*~ align@~ alsoname altucnm and andify appendix appendixname aufm author "
 "author@~ authors baselinestretch bb@~ belowcaptionskip bf bibliofont bibliographystyle bibname "
 "binrel@~ bottomfraction bysame c@~ calclayout captionindent cf@~ citeform cl@~ cleardouble@~ "
 "cleardoublepage? contentsname contentsnamefont contrib contribs copyins copyrightholder "
 "copyrightinfo copyrightyear curraddr curraddrname currentissue currentmonth currentvolume "
 "currentyear datename dateposted dblfloatpagefraction dbltopfraction dedicatory default@~ "
 "description descriptionlabel dh dj documentclass ds@~ email emailaddrname enc@~ end@~ "
 "endabstract enddescription enddoc@~ endfigure endfigure* endquotation endquote endtable "
 "endtable* endthebibliography endtheindex endtitlepage endverse enumerate equation*~ except "
 "ext@~ f@~ figure figure* figurename floatpagefraction fnum@~ font@~ footnoterule footnotesize "
 "for for@~ forany fps@~ ftype@~ fullwidthdisplay gather*~ huge if@~ iftagsleft@~ indentlabel "
 "indexname indexspace issueinfo it itemize keywords keywordsname l@~ labelenumi labelenumii "
 "labelenumiii labelenumiv labelitemi labelitemii labelitemiii labelitemiv large larger leftmark "
 "linespacing listfigurename listisep listoffigures listoftables listtablename maketitle "
 "markboth markleft newblock newswitch nonbreakingspace normalparindent normalsize normaltopskip "
 "nxandlist p@~ pagespan paragraph paragraphname part partname pkgcls@~ printindex procart@~ "
 "ps@~ publname? qed@~ quotation quote r@~ refname reserved@~ rightmark rm sc scriptsize section "
 "sectionname see seealso seename seeonly seeonlyname set@~ setFalse setTrue sf sf@~ "
 "shortauthors size@~ sl sloppy small smaller specialsection split@~ ssf@~ start@~ subitem "
 "subjclass subjclassname subjclassname@~ subparagraph subparagraphname subsection "
 "subsectionname subsubitem subsubsection subsubsectionname table table* tablename "
 "tableofcontents textfraction textprime tf@~ thanks thanks@~ thankses thebibliography theenumii "
 "theenumiii theenumiv thefigure theindex thepage theparagraph thepart thesection "
 "thesubparagraph thesubsection thesubsubsection thetable thmheadnl? tiny title titlepage "
 "tocappendix tocchapter toccontribs tocparagraph tocpart tocsection tocsubparagraph "
 "tocsubsection tocsubsubsection today topfraction translator translname trivlist tt upchars@~ "
 "upn uppercasenonmath urladdr urladdrname usepackage verse volinfo? wraptoccontribs x@~ "
 "xandlist xcontribs "},
{"scrartcl.cls",
 "keyval.sty scrbase.sty scrkbase.sty scrlfile-hook.sty scrlfile.sty scrlogo.sty tocbasic.sty "
 "typearea.sty ",
 "bookmark.sty scrlayer-scrpage.sty xpatch.sty ",
 "@@@@~ @@@a~ @@@c~ @@At~ @@BC~ @@DI~ @@De~ @@ad~ @@ca~ @@do~ @@he~ @@li~ @@ma~ @@pr~ @@se~ "
 "@Add~ @AtA~ @BCO~ @DIV~ @Dec~ @Def~ @Exe~ @Fam~ @Pre~ @Rel~ @TOC~ @add~ @are~ @atd~ @aut~ "
 "@bib~ @cap~ @cla~ @cur~ @dat~ @ded~ @dic~ @dof~ @dot~ @eve~ @ext~ @fon~ @foo~ @fro~ @glo~ "
 "@gr@~ @hea~ @idx~ @ifs~ @l@n~ @lab~ @las~ @lis~ @low~ @mak~ @may~ @min~ @mkd~ @mkl~ @mkr~ "
 "@nor~ @odd~ @ope~ @pag~ @par~ @pnu~ @pre~ @pt@~ @pts~ @pub~ @raw~ @sad~ @scr~ @sec~ @set~ "
 "@spa~ @sse~ @sta~ @sub~ @tem~ @tex~ @tit~ @toc~ @two~ @typ~ @upp~ @xse~ "
 "AddToDeclareTOCEntryStylePreCheckNeeds? AddToSectionCommandOptionsDoList AddtoDoHook "
 "AddtoOneTimeDoHook AfterFile Afte~ At@~ AtAddToTocList AtEndBibliography AtEndOfFamilyOptions "
 "Before@~ BeforeClass BeforeClosingMainAux BeforeFamilyProcessOptions BeforeFile BeforePackage "
 "BeforeRestoreareas BeforeStartingTOC BeforeTOCHead BreakBibliography ClassInfoNoLine ClassName "
 "CloneTOCEntryStyle Decl~ DefineFamily DefineFamilyKey DefineFamilyMember "
 "DefineTOCEntryBooleanOption? DefineTOCEntryCommandOption? DefineTOCEntryIfOption? "
 "DefineTOCEntryLengthOption? DefineTOCEntryListOption? DefineTOCEntryNumberOption? "
 "DefineTOCEntryOption? ExecuteDoHook FN@~ Family@~ Fami~ ForDoHook Huge ISO@~ IfActiveMkBoth "
 "IfArgIsEmpty IfExistskomafont IfIsAliaskomafont IfLTR IfLTXAtLeastTF IfRTL "
 "IfSectionCommandStyleIs IfUseNumber IfUsePrefixLine Ifattoclist Ifdimen Ifdvioutput "
 "Ifintnumber Ifiscount Ifiscounter Ifisdefchar Ifisdimen Ifisdimension Ifisdimexpr Ifisglue "
 "Ifisglueexpr Ifisinteger Ifislengthprimitive Ifisnumexpr Ifisskip Ifnotundefined Ifnumber "
 "Ifnumbered Ifpdfoutput Ifpsoutput Ifscr@~ Ifstr Ifstrstart Ifthispageodd Iftocfeature "
 "Ifundefinedorrelax Ifunnumbered KOMA@~ KOMAClassFileName KOMAClassName KOMAExecuteOptions "
 "KOMAProcessOptions KOMAScript KOMAScriptVersion KOMAarg@~ KOMAoption KOMAoptionOf KOMAoptions "
 "KOMAoptionsOf KV@~ LARGE Large LastTOCLevelWasHigher LastTOCLevelWasLower LastTOCLevelWasSame "
 "LoadClass MakeMarkcase? OT1~ PackageInfoNoLine PaperNameToSize "
 "PreToDeclareTOCEntryStylePreCheckNeeds? PreventPackageFromLoading ProvideSectionCommand "
 "ProvideSectionCommands ProvideUnknownPaperSizeError RedeclareSectionCommand "
 "RedeclareSectionCommands RelaxFamilyKey RelaxSectionCommandOptions ReplaceClass ReplaceInput "
 "ReplacePackage ResetPreventPackageFromLoading SecDef SetDIVList SetXDIVList SplitDoHook "
 "StorePreventPackageFromLoading TOC@~ TOCEntryStyleInitCode TOCEntryStyleNeedsCommandByOption? "
 "TOCEntryStyleStartInitCode TOCLineLeaderFill UnPreventPackageFromLoading UnReplaceClass "
 "UnReplaceInput UnReplacePackage UseNumberUsageError XdivY XmodY abovecaptionskip abstract "
 "abstractname activateareas add@~ addcontentslinetoeachtocfile addmargin addmargin* "
 "addparagraphtocentry addpart addpartmark addparttocentry addsec addsecmark addsectiontocentry "
 "addsubparagraphtocentry addsubsectiontocentry addsubsubsectiontocentry addtocentrydefault "
 "addtoeachtocfile addtokomafont addtokomafontgobblelist addtokomafontonearglist "
 "addtokomafontrelaxlist addtotoclist addxcontentsline addxcontentslinetoeachtocfile after@~ "
 "aliaskomafont appendix areaset autodot before@~ belowcaptionskip bf? bib@~ bibindent "
 "bibliography@~ bibpreamble? bottomfraction c@~ cal cap@~ capfont caplabelfont captionabove "
 "captionaboveof captionbelow captionbelowof captionbeside captionformat captionof "
 "captionofbeside categoryoftoc cf@~ changefontsizes cl@~ clea~ contentsname "
 "coverpagebottommargin coverpageleftmargin coverpagerightmargin coverpagetopmargin "
 "dblfloatpagefraction dbltopfraction dedication default@~ defaultpapersize defcaptionname "
 "deffootnote deffootnotemark deftocheading descfont description descriptionlabel dictum "
 "dictumauthorformat dictumrule dictumwidth documentclass doforeachtocfile ds@~ enc@~ "
 "endabstract endaddmargin endaddmargin* endcaptionbeside endcaptionofbeside enddescription "
 "endfigure endfigure* endfigure-~ endlabeling endquotation endquote endtable endtable* "
 "endtable-~ endthebibliography endtheindex endtitlepage endverse ext@~ extratitle f@~ figure "
 "figure* figure-~ figure@~ figureformat figurename figuretocdepth float@~ floatc@~ "
 "floatpagefraction fnum@~ font@~ footfont footheight footnoterule footnotesize fps@~ "
 "frontispiece fs@~ ftn@~ ftnm@~ ftntm@~ ftype@~ g@~ gobble@~ headfont huge hy@~ idx@~ if@~ "
 "ifattoclist ifdimen ifdofullc@~ ifdvioutput ifintnumber ifiscount ifiscounter ifisdefchar "
 "ifisdimen ifisdimension ifisdimexpr ifisglue ifisglueexpr ifisinteger ifislengthprimitive "
 "ifisnumexpr ifisskip ifnotundefined ifnumber ifnumbered ifonelinecaptions ifpdfoutput "
 "ifpsoutput ifscr@~ ifstr ifstrstart iftb@~ ifthispageodd iftocfeature ifunnumbered index@~ "
 "indexname indexpagestyle indexspace is@~ iso@~ isopaper it? kernel@~ l@~ labelenumi "
 "labelenumii labelenumiii labelenumiv labeling labelinglabel labelitemfont labelitemi "
 "labelitemii labelitemiii labelitemiv large last@~ listfigurename listofeachtoc listoffigures "
 "listoflofentryname listoflofname listoflotentryname listoflotname listofname listoftables "
 "listoftoc listoftocname listtablename lowertitleback maketitle marginline maybe@~ minisec mit "
 "movet@~ multfootsep multiplefootnotemarker multiplefootnoteseparator new@~ newbibstyle "
 "newblock newcaptionname newkomafont next@~ no@~ nonumberline normalsize numberline "
 "numberline@~ othersectionlevelsformat owneroftoc p@~ pagemark par@~ paragraph paragraphformat "
 "paragraphmarkformat paragraphnumdepth paragraphtocdepth parfillskip@~ parindent@~ parskip@~ "
 "part partformat partheadendvskip partheadmidvskip partheadstartvskip partlineswithprefixformat "
 "partmark partmarkformat partname partnumdepth parttocdepth pdfstringdefPreHook pkgcls@~ "
 "pnumfont protected@~ providecaptionname ps@~ publishers quotation quote raggedcaption "
 "raggeddictum raggeddictumauthor raggeddictumtext raggedfootnote raggedpart raggedsection "
 "raggedsectionentry recalctypearea refname removefromtoclist renewcaptionname rloop rm? sc? "
 "scap@~ scr@~ scriptsize scrlfile@~ secdef sectfont section sectioncatchphraseformat "
 "sectionformat sectionlinesformat sectionmarkformat sectionnumdepth sectiontocdepth set@~ "
 "setbibpreamble setcapdynwidth setcaphanging setcapindent setcapmargin setcaptionalignment "
 "setcapwidth setfootnoterule setindexpreamble setkomafont setnot@~ setparsizes setupfigures "
 "setuptables setuptoc sf? sfb? simple@~ size@~ sl? small startsection@~ storeareas subitem "
 "subject subject@~ subparagraph subparagraphformat subparagraphmarkformat subparagraphnumdepth "
 "subparagraphtocdepth subsection subsectionformat subsectionmarkformat subsectionnumdepth "
 "subsectiontocdepth subsubitem subsubsection subsubsectionformat subsubsectionmarkformat "
 "subsubsectionnumdepth subsubsectiontocdepth subtitle ta@~ table table* table-~ table@~ "
 "tableformat tablename tableofcontents tabletocdepth tb@~ textfraction thebibliography "
 "theenumii theenumiii theenumiv thefigure thefootnotemark theindex thepage theparagraph thepart "
 "thesection thesubparagraph thesubsection thesubsubsection thetable tiny titlefont titlehead "
 "titlepage titlepagestyle toc@~ tocbasic@~ tocbasicautomode toclevel@~ today topfraction tt? "
 "typearea unsettoc uppertitleback use@~ useencodingofkomafont usefamilyofkomafont "
 "usefontofkomafont usekomafont usepackage useseriesofkomafont useshapeofkomafont "
 "usesizeofkomafont usetocbasicnumberline verse x@~ "},
{"scrreprt.cls",
 "keyval.sty scrbase.sty scrkbase.sty scrlfile-hook.sty scrlfile.sty scrlogo.sty tocbasic.sty "
 "typearea.sty ",
 "bookmark.sty scrlayer-scrpage.sty xpatch.sty ",
 "@@@@~ @@@a~ @@@c~ @@At~ @@BC~ @@DI~ @@De~ @@ad~ @@ca~ @@do~ @@he~ @@li~ @@ma~ @@pr~ @@se~ "
 "@Add~ @AtA~ @BCO~ @DIV~ @Dec~ @Def~ @Exe~ @Fam~ @Pre~ @Rel~ @TOC~ @add~ @are~ @atd~ @aut~ "
 "@bib~ @cap~ @cha~ @cla~ @cur~ @dat~ @ded~ @dic~ @dof~ @dot~ @end~ @eve~ @ext~ @fon~ @foo~ "
 "@fro~ @glo~ @gr@~ @hea~ @idx~ @ifs~ @l@n~ @lab~ @las~ @lis~ @low~ @mak~ @may~ @min~ @mkd~ "
 "@mkl~ @mkr~ @nor~ @odd~ @ope~ @pag~ @par~ @pnu~ @pre~ @pt@~ @pts~ @pub~ @raw~ @sad~ @sch~ "
 "@scr~ @sec~ @set~ @spa~ @sse~ @sta~ @sub~ @tem~ @tex~ @tit~ @toc~ @top~ @two~ @typ~ @upp~ "
 "@xse~ AddToDeclareTOCEntryStylePreCheckNeeds? AddToSectionCommandOptionsDoList AddtoDoHook "
 "AddtoOneTimeDoHook AfterFile Afte~ At@~ AtAddToTocList AtEndBibliography AtEndOfFamilyOptions "
 "Before@~ BeforeClass BeforeClosingMainAux BeforeFamilyProcessOptions BeforeFile BeforePackage "
 "BeforeRestoreareas BeforeStartingTOC BeforeTOCHead BreakBibliography ClassInfoNoLine ClassName "
 "CloneTOCEntryStyle Decl~ DefineFamily DefineFamilyKey DefineFamilyMember "
 "DefineTOCEntryBooleanOption? DefineTOCEntryCommandOption? DefineTOCEntryIfOption? "
 "DefineTOCEntryLengthOption? DefineTOCEntryListOption? DefineTOCEntryNumberOption? "
 "DefineTOCEntryOption? ExecuteDoHook FN@~ Family@~ Fami~ ForDoHook Huge ISO@~ IfActiveMkBoth "
 "IfArgIsEmpty IfChapterUsesPrefixLine IfExistskomafont IfIsAliaskomafont IfLTR IfLTXAtLeastTF "
 "IfRTL IfSectionCommandStyleIs IfUseNumber IfUsePrefixLine Ifattoclist Ifdimen Ifdvioutput "
 "Ifintnumber Ifiscount Ifiscounter Ifisdefchar Ifisdimen Ifisdimension Ifisdimexpr Ifisglue "
 "Ifisglueexpr Ifisinteger Ifislengthprimitive Ifisnumexpr Ifisskip Ifnotundefined Ifnumber "
 "Ifnumbered Ifpdfoutput Ifpsoutput Ifscr@~ Ifstr Ifstrstart Ifthispageodd Iftocfeature "
 "Ifundefinedorrelax Ifunnumbered KOMA@~ KOMAClassFileName KOMAClassName KOMAExecuteOptions "
 "KOMAProcessOptions KOMAScript KOMAScriptVersion KOMAarg@~ KOMAoption KOMAoptionOf KOMAoptions "
 "KOMAoptionsOf KV@~ LARGE Large LastTOCLevelWasHigher LastTOCLevelWasLower LastTOCLevelWasSame "
 "LoadClass MakeMarkcase? OT1~ PackageInfoNoLine PaperNameToSize "
 "PreToDeclareTOCEntryStylePreCheckNeeds? PreventPackageFromLoading ProvideSectionCommand "
 "ProvideSectionCommands ProvideUnknownPaperSizeError RedeclareSectionCommand "
 "RedeclareSectionCommands RelaxFamilyKey RelaxSectionCommandOptions ReplaceClass ReplaceInput "
 "ReplacePackage ResetPreventPackageFromLoading SecDef SetDIVList SetXDIVList SplitDoHook "
 "StorePreventPackageFromLoading TOC@~ TOCEntryStyleInitCode TOCEntryStyleNeedsCommandByOption? "
 "TOCEntryStyleStartInitCode TOCLineLeaderFill UnPreventPackageFromLoading UnReplaceClass "
 "UnReplaceInput UnReplacePackage UseNumberUsageError XdivY XmodY abovecaptionskip abstract "
 "abstractname activateareas add@~ addchap addchapmark addchaptertocentry "
 "addcontentslinetoeachtocfile addmargin addmargin* addparagraphtocentry addpart addpartmark "
 "addparttocentry addsec addsecmark addsectiontocentry addsubparagraphtocentry "
 "addsubsectiontocentry addsubsubsectiontocentry addtocentrydefault addtoeachtocfile "
 "addtokomafont addtokomafontgobblelist addtokomafontonearglist addtokomafontrelaxlist "
 "addtotoclist addxcontentsline addxcontentslinetoeachtocfile after@~ aliaskomafont appendix "
 "appendixname areaset autodot before@~ belowcaptionskip bf? bib@~ bibindent bibliography@~ "
 "bibname bibpreamble? bottomfraction c@~ cal cap@~ capfont caplabelfont captionabove "
 "captionaboveof captionbelow captionbelowof captionbeside captionformat captionof "
 "captionofbeside categoryoftoc cf@~ changefontsizes chapapp chapter chap~ cl@~ clea~ "
 "contentsname coverpagebottommargin coverpageleftmargin coverpagerightmargin coverpagetopmargin "
 "dblfloatpagefraction dbltopfraction dedication default@~ defaultpapersize defcaptionname "
 "deffootnote deffootnotemark deftocheading descfont description descriptionlabel dictum "
 "dictumauthorformat dictumrule dictumwidth documentclass doforeachtocfile ds@~ enc@~ "
 "endabstract endaddmargin endaddmargin* endcaptionbeside endcaptionofbeside enddescription "
 "endfigure endfigure* endfigure-~ endlabeling endquotation endquote endtable endtable* "
 "endtable-~ endthebibliography endtheindex endtitlepage endverse ext@~ extratitle f@~ figure "
 "figure* figure-~ figure@~ figureformat figurename figuretocdepth float@~ floatc@~ "
 "floatpagefraction fnum@~ font@~ footfont footheight footnoterule footnotesize fps@~ "
 "frontispiece fs@~ ftn@~ ftnm@~ ftntm@~ ftype@~ g@~ gobble@~ headfont huge hy@~ idx@~ if@~ "
 "ifattoclist ifdimen ifdofullc@~ ifdvioutput ifintnumber ifiscount ifiscounter ifisdefchar "
 "ifisdimen ifisdimension ifisdimexpr ifisglue ifisglueexpr ifisinteger ifislengthprimitive "
 "ifisnumexpr ifisskip ifnotundefined ifnumber ifnumbered ifonelinecaptions ifpdfoutput "
 "ifpsoutput ifscr@~ ifstr ifstrstart iftb@~ ifthispageodd iftocfeature ifunnumbered index@~ "
 "indexname indexpagestyle indexspace is@~ iso@~ isopaper it? kernel@~ l@~ labelenumi "
 "labelenumii labelenumiii labelenumiv labeling labelinglabel labelitemfont labelitemi "
 "labelitemii labelitemiii labelitemiv large last@~ listfigurename listofeachtoc listoffigures "
 "listoflofentryname listoflofname listoflotentryname listoflotname listofname listoftables "
 "listoftoc listoftocname listtablename lowertitleback maketitle marginline maybe@~ minisec mit "
 "movet@~ multfootsep multiplefootnotemarker multiplefootnoteseparator new@~ newbibstyle "
 "newblock newcaptionname newkomafont next@~ no@~ nonumberline normalsize numberline "
 "numberline@~ othersectionlevelsformat owneroftoc p@~ pagemark par@~ paragraph paragraphformat "
 "paragraphmarkformat paragraphnumdepth paragraphtocdepth parfillskip@~ parindent@~ parskip@~ "
 "part partformat partheademptypage partheadendvskip partheadmidvskip partheadstartvskip "
 "partlineswithprefixformat partmark partmarkformat partname partnumdepth partpagestyle "
 "parttocdepth pdfstringdefPreHook pkgcls@~ pnumfont protected@~ providecaptionname ps@~ "
 "publishers quotation quote raggedcaption raggedchapter raggedchapterentry raggeddictum "
 "raggeddictumauthor raggeddictumtext raggedfootnote raggedpart raggedsection recalctypearea "
 "removefromtoclist renewcaptionname rloop rm? sc? scap@~ scr@~ scriptsize scrlfile@~ secdef "
 "sectfont section sectioncatchphraseformat sectionformat sectionlinesformat sectionmarkformat "
 "sectionnumdepth sectiontocdepth set@~ setbibpreamble setcapdynwidth setcaphanging setcapindent "
 "setcapmargin setcaptionalignment setcapwidth setchapterpreamble setfootnoterule "
 "setindexpreamble setkomafont setnot@~ setparsizes setpartpreamble setupfigures setuptables "
 "setuptoc sf? sfb? simple@~ size@~ sl? small startsection@~ storeareas subitem subject "
 "subject@~ subparagraph subparagraphformat subparagraphmarkformat subparagraphnumdepth "
 "subparagraphtocdepth subsection subsectionformat subsectionmarkformat subsectionnumdepth "
 "subsectiontocdepth subsubitem subsubsection subsubsectionformat subsubsectionmarkformat "
 "subsubsectionnumdepth subsubsectiontocdepth subtitle ta@~ table table* table-~ table@~ "
 "tableformat tablename tableofcontents tabletocdepth tb@~ textfraction thebibliography "
 "thechapter theenumii theenumiii theenumiv theequation thefigure thefootnotemark theindex "
 "thepage theparagraph thepart thesection thesubparagraph thesubsection thesubsubsection "
 "thetable tiny titlefont titlehead titlepage titlepagestyle toc@~ tocbasic@~ tocbasicautomode "
 "toclevel@~ today topfraction tt? typearea unsettoc uppertitleback use@~ useencodingofkomafont "
 "usefamilyofkomafont usefontofkomafont usekomafont usepackage useseriesofkomafont "
 "useshapeofkomafont usesizeofkomafont usetocbasicnumberline verse x@~ "},
{"scrbook.cls",
 "keyval.sty scrbase.sty scrkbase.sty scrlfile-hook.sty scrlfile.sty scrlogo.sty tocbasic.sty "
 "typearea.sty ",
 "bookmark.sty scrlayer-scrpage.sty xpatch.sty ",
 "@@@@~ @@@a~ @@@c~ @@At~ @@BC~ @@DI~ @@De~ @@ad~ @@ca~ @@do~ @@he~ @@li~ @@ma~ @@pr~ @@se~ "
 "@Add~ @AtA~ @BCO~ @DIV~ @Dec~ @Def~ @Exe~ @Fam~ @Pre~ @Rel~ @TOC~ @add~ @are~ @atd~ @aut~ "
 "@bib~ @cap~ @cha~ @cla~ @cur~ @dat~ @ded~ @dic~ @dof~ @dot~ @end~ @eve~ @ext~ @fon~ @foo~ "
 "@fro~ @glo~ @gr@~ @hea~ @idx~ @ifs~ @l@n~ @lab~ @las~ @lis~ @low~ @mak~ @may~ @min~ @mkb~ "
 "@mkd~ @mkl~ @mkr~ @nor~ @odd~ @ope~ @pag~ @par~ @pnu~ @pre~ @pt@~ @pts~ @pub~ @raw~ @sad~ "
 "@sch~ @scr~ @sec~ @set~ @spa~ @sse~ @sta~ @sub~ @tem~ @tit~ @toc~ @top~ @two~ @typ~ @upp~ "
 "@xse~ AddToDeclareTOCEntryStylePreCheckNeeds? AddToSectionCommandOptionsDoList AddtoDoHook "
 "AddtoOneTimeDoHook AfterFile Afte~ At@~ AtAddToTocList AtEndBibliography AtEndOfFamilyOptions "
 "Before@~ BeforeClass BeforeClosingMainAux BeforeFamilyProcessOptions BeforeFile BeforePackage "
 "BeforeRestoreareas BeforeStartingTOC BeforeTOCHead BreakBibliography ClassInfoNoLine ClassName "
 "CloneTOCEntryStyle Decl~ DefineFamily DefineFamilyKey DefineFamilyMember "
 "DefineTOCEntryBooleanOption? DefineTOCEntryCommandOption? DefineTOCEntryIfOption? "
 "DefineTOCEntryLengthOption? DefineTOCEntryListOption? DefineTOCEntryNumberOption? "
 "DefineTOCEntryOption? ExecuteDoHook FN@~ Family@~ Fami~ ForDoHook Huge ISO@~ IfActiveMkBoth "
 "IfArgIsEmpty IfChapterUsesPrefixLine IfExistskomafont IfIsAliaskomafont IfLTR IfLTXAtLeastTF "
 "IfRTL IfSectionCommandStyleIs IfUseNumber IfUsePrefixLine Ifattoclist Ifdimen Ifdvioutput "
 "Ifintnumber Ifiscount Ifiscounter Ifisdefchar Ifisdimen Ifisdimension Ifisdimexpr Ifisglue "
 "Ifisglueexpr Ifisinteger Ifislengthprimitive Ifisnumexpr Ifisskip Ifnotundefined Ifnumber "
 "Ifnumbered Ifpdfoutput Ifpsoutput Ifscr@~ Ifstr Ifstrstart Ifthispageodd Iftocfeature "
 "Ifundefinedorrelax Ifunnumbered KOMA@~ KOMAClassFileName KOMAClassName KOMAExecuteOptions "
 "KOMAProcessOptions KOMAScript KOMAScriptVersion KOMAarg@~ KOMAoption KOMAoptionOf KOMAoptions "
 "KOMAoptionsOf KV@~ LARGE Large LastTOCLevelWasHigher LastTOCLevelWasLower LastTOCLevelWasSame "
 "LoadClass MakeMarkcase? OT1~ PackageInfoNoLine PaperNameToSize "
 "PreToDeclareTOCEntryStylePreCheckNeeds? PreventPackageFromLoading ProvideSectionCommand "
 "ProvideSectionCommands ProvideUnknownPaperSizeError RedeclareSectionCommand "
 "RedeclareSectionCommands RelaxFamilyKey RelaxSectionCommandOptions ReplaceClass ReplaceInput "
 "ReplacePackage ResetPreventPackageFromLoading SecDef SetDIVList SetXDIVList SplitDoHook "
 "StorePreventPackageFromLoading TOC@~ TOCEntryStyleInitCode TOCEntryStyleNeedsCommandByOption? "
 "TOCEntryStyleStartInitCode TOCLineLeaderFill UnPreventPackageFromLoading UnReplaceClass "
 "UnReplaceInput UnReplacePackage UseNumberUsageError XdivY XmodY abovecaptionskip activateareas "
 "add@~ addchap addchapmark addchaptertocentry addcontentslinetoeachtocfile addmargin addmargin* "
 "addparagraphtocentry addpart addpartmark addparttocentry addsec addsecmark addsectiontocentry "
 "addsubparagraphtocentry addsubsectiontocentry addsubsubsectiontocentry addtocentrydefault "
 "addtoeachtocfile addtokomafont addtokomafontgobblelist addtokomafontonearglist "
 "addtokomafontrelaxlist addtotoclist addxcontentsline addxcontentslinetoeachtocfile after@~ "
 "aliaskomafont appendix appendixname areaset autodot backmatter before@~ belowcaptionskip bf? "
 "bib@~ bibindent bibliography@~ bibname bibpreamble? bottomfraction c@~ cal cap@~ capfont "
 "caplabelfont captionabove captionaboveof captionbelow captionbelowof captionbeside "
 "captionformat captionof captionofbeside categoryoftoc cf@~ changefontsizes chapapp chapter "
 "chap~ cl@~ clea~ contentsname coverpagebottommargin coverpageleftmargin coverpagerightmargin "
 "coverpagetopmargin dblfloatpagefraction dbltopfraction dedication default@~ defaultpapersize "
 "defcaptionname deffootnote deffootnotemark deftocheading descfont description descriptionlabel "
 "dictum dictumauthorformat dictumrule dictumwidth documentclass doforeachtocfile ds@~ enc@~ "
 "endaddmargin endaddmargin* endcaptionbeside endcaptionofbeside enddescription endfigure "
 "endfigure* endfigure-~ endlabeling endquotation endquote endtable endtable* endtable-~ "
 "endthebibliography endtheindex endtitlepage endverse ext@~ extratitle f@~ figure figure* "
 "figure-~ figure@~ figureformat figurename figuretocdepth float@~ floatc@~ floatpagefraction "
 "fnum@~ font@~ footfont footheight footnoterule footnotesize fps@~ frontispiece frontmatter "
 "fs@~ ftn@~ ftnm@~ ftntm@~ ftype@~ g@~ gobble@~ headfont huge hy@~ idx@~ if@~ ifattoclist "
 "ifdimen ifdofullc@~ ifdvioutput ifintnumber ifiscount ifiscounter ifisdefchar ifisdimen "
 "ifisdimension ifisdimexpr ifisglue ifisglueexpr ifisinteger ifislengthprimitive ifisnumexpr "
 "ifisskip ifnotundefined ifnumber ifnumbered ifonelinecaptions ifpdfoutput ifpsoutput ifscr@~ "
 "ifstr ifstrstart iftb@~ ifthispageodd iftocfeature ifunnumbered index@~ indexname "
 "indexpagestyle indexspace is@~ iso@~ isopaper it? kernel@~ l@~ labelenumi labelenumii "
 "labelenumiii labelenumiv labeling labelinglabel labelitemfont labelitemi labelitemii "
 "labelitemiii labelitemiv large last@~ listfigurename listofeachtoc listoffigures "
 "listoflofentryname listoflofname listoflotentryname listoflotname listofname listoftables "
 "listoftoc listoftocname listtablename lowertitleback mainmatter maketitle marginline maybe@~ "
 "minisec mit movet@~ multfootsep multiplefootnotemarker multiplefootnoteseparator new@~ "
 "newbibstyle newblock newcaptionname newkomafont next@~ no@~ nonumberline normalsize numberline "
 "numberline@~ othersectionlevelsformat owneroftoc p@~ pagemark par@~ paragraph paragraphformat "
 "paragraphmarkformat paragraphnumdepth paragraphtocdepth parfillskip@~ parindent@~ parskip@~ "
 "part partformat partheademptypage partheadendvskip partheadmidvskip partheadstartvskip "
 "partlineswithprefixformat partmark partmarkformat partname partnumdepth partpagestyle "
 "parttocdepth pdfstringdefPreHook pkgcls@~ pnumfont protected@~ providecaptionname ps@~ "
 "publishers quotation quote raggedcaption raggedchapter raggedchapterentry raggeddictum "
 "raggeddictumauthor raggeddictumtext raggedfootnote raggedpart raggedsection recalctypearea "
 "removefromtoclist renewcaptionname rloop rm? sc? scap@~ scr@~ scriptsize scrlfile@~ secdef "
 "sectfont section sectioncatchphraseformat sectionformat sectionlinesformat sectionmark "
 "sectionmarkformat sectionnumdepth sectiontocdepth set@~ setbibpreamble setcapdynwidth "
 "setcaphanging setcapindent setcapmargin setcaptionalignment setcapwidth setchapterpreamble "
 "setfootnoterule setindexpreamble setkomafont setnot@~ setparsizes setpartpreamble setupfigures "
 "setuptables setuptoc sf? sfb? simple@~ size@~ sl? small startsection@~ storeareas subitem "
 "subject subject@~ subparagraph subparagraphformat subparagraphmarkformat subparagraphnumdepth "
 "subparagraphtocdepth subsection subsectionformat subsectionmarkformat subsectionnumdepth "
 "subsectiontocdepth subsubitem subsubsection subsubsectionformat subsubsectionmarkformat "
 "subsubsectionnumdepth subsubsectiontocdepth subtitle ta@~ table table* table-~ table@~ "
 "tableformat tablename tableofcontents tabletocdepth tb@~ textfraction thebibliography "
 "thechapter theenumii theenumiii theenumiv theequation thefigure thefootnotemark theindex "
 "thepage theparagraph thepart thesection thesubparagraph thesubsection thesubsubsection "
 "thetable tiny titlefont titlehead titlepage titlepagestyle toc@~ tocbasic@~ tocbasicautomode "
 "toclevel@~ today topfraction tt? typearea unsettoc uppertitleback use@~ useencodingofkomafont "
 "usefamilyofkomafont usefontofkomafont usekomafont usepackage useseriesofkomafont "
 "useshapeofkomafont usesizeofkomafont usetocbasicnumberline verse x@~ "},
{"extarticle.cls",
 "exscale.sty ",
 "",
 "@@pr~ @cla~ @cur~ @dot~ @eve~ @fil~ @for~ @gte~ @idx~ @lis~ @mak~ @nor~ @odd~ @ope~ @par~ "
 "@pnu~ @pts~ @raw~ @spa~ @tex~ @toc~ Big Bigg EC@~ Huge LARGE Large LoadClass OMX/~ OT1~ T1~ "
 "abovecaptionskip abstract abstractname appendix appendixname bBigg@~ baselinestretch "
 "belowcaptionskip bf bibindent big big@~ bigg c@~ cal cf@~ cl@~ contentsname default@~ "
 "description descriptionlabel documentclass ds@~ enc@~ endabstract enddescription endfigure "
 "endfigure* endquotation endquote endtable endtable* endthebibliography endtheindex "
 "endtitlepage endverse ext@~ f@~ figure figure* figurename fnum@~ font@~ footnoterule "
 "footnotesize fps@~ ftype@~ group@~ huge indexname indexspace it l@~ labelenumi labelenumii "
 "labelenumiii labelenumiv labelitemi labelitemii labelitemiii labelitemiv large listfigurename "
 "listoffigures listoftables listtablename maketitle mit newblock normalsize p@~ paragraph part "
 "partname pkgcls@~ ps@~ quotation quote refname reserved@~ rm sc scriptsize section sf size@~ "
 "sl small subitem subparagraph subsection subsubitem subsubsection table table* tablename "
 "tableofcontents thebibliography theenumi theenumii theenumiii theenumiv theequation thefigure "
 "theindex thepage theparagraph thepart thesection thesubparagraph thesubsection "
 "thesubsubsection thetable tiny titlepage today tt usepackage verse version@~ "},
{"IEEEtran.cls",
 "",
 "mathtime.sty mt11p.sty mtpro2.sty newtxmath.sty ",
 "@@@@~ @@@I~ @@IE~ @@pr~ @IEE~ @beg~ @bst~ @cit~ @cla~ @cur~ @dot~ @end~ @eqn~ @fil~ @for~ "
 "@gte~ @idx~ @ifm~ @ixI~ @lis~ @mak~ @nor~ @odd~ @opa~ @ope~ @pnu~ @pts~ @raw~ @sec~ @sse~ "
 "@toc~ @vIE~ @viI~ @vii~ @xif~ @xnt~ CLASSINFOnormalsizebaselineskip "
 "CLASSINFOnormalsizeunitybaselineskip CLASSINFOpaperheight CLASSINFOpaperwidth CLASSOPTIONpaper "
 "CLASSOPTIONpt Huge IEEEQED IEEEproof IEEEpubid IEEEstrut IEEE~ LARGE LaTeXdescription "
 "LaTeXenumerate LaTeXitemize Large LoadClass OT1~ abovecaptionskip abstract abstractname and "
 "appendices appendix appendixname author belowcaptionskip bf bfseries@~ bottomfraction "
 "bstctlcite c@~ cal cf@~ citedash citepunct cl@~ contentsname dblfloatpagefraction "
 "dbltopfraction default@~ description descriptionlabel documentclass ds@~ enc@~ end@~ "
 "endIEEEbiography endIEEEbiographynophoto endIEEEdescription endIEEEenumerate endIEEEeqnarray "
 "endIEEEeqnarray* endIEEEeqnarraybox endIEEEeqnarraybox* endIEEEeqnarrayboxm "
 "endIEEEeqnarrayboxm* endIEEEeqnarrayboxt endIEEEeqnarrayboxt* endIEEEitemize endIEEEkeywords "
 "endIEEEproof endLaTeXdescription endLaTeXenumerate endLaTeXitemize endabstract enddescription "
 "endenumerate endfigure endfigure* enditemize endquotation endquote endtable endtable* "
 "endthebibliography endtheindex endtitlepage endverse enumerate ext@~ f@~ figure figure* "
 "figurename floatpagefraction fnum@~ font@~ fontsubfuzz footnoterule footnotesize fps@~ ftype@~ "
 "huge if@~ ifCLASSINFOpdf ifCLASSOPTIONfinal ifCLASSOPTIONjournal ifCLASSOPTIONoneside "
 "ifCLASSOPTIONtwocolumn ifin@~ indexname indexspace it itemize ivIEEEquantizevspace l@~ "
 "labelenumi labelenumii labelenumiii labelenumiv labelitemi labelitemii labelitemiii "
 "labelitemiv large listfigurename listoffigures listoftables listtablename maketitle markboth "
 "mit newblock normalsize p@~ paragraph partname pdfstringdefPreHook pkgcls@~ ps@~ quotation "
 "quote refname reserved@~ rm rmdefault sc scriptsize section sf sfdefault size@~ sl small "
 "subitem sublargesize subsection subsubitem subsubsection table table* tablename "
 "tableofcontents textfraction textunderscore thanks theIEEEbiography theIEEEsubequation "
 "theIEEEsubequationdis thebibliography theenumi theenumii theenumiii theenumiv theequation "
 "theequationdis thefigure theindex thepage theparagraph theparagraphdis thesection "
 "thesectiondis thesubsection thesubsectiondis thesubsubsection thesubsubsectiondis thetable "
 "tiny titlepage today topfraction tt ttdefault url@~ usepackage verse yesnumber "},
{"llncs.cls",
 "aliascnt.sty article.cls multicol.sty ",
 "",
 "@@pr~ @Beg~ @Opa~ @Sth~ @Thm~ @Xth~ @Ynt~ @Yth~ @adc~ @add~ @aut~ @cap~ @cha~ @cit~ @dot~ "
 "@end~ @flo~ @fns~ @ins~ @lbi~ @mak~ @raw~ @rem~ @sch~ @spb~ @spn~ @spo~ @spt~ @spx~ @spy~ "
 "@sth~ @sub~ @tak~ @tem~ @thm~ @tit~ AC@~ Delta Gamma Lambda Omega Phi Pi Psi Sigma Theta "
 "Upsilon Xi ackname addcontentsmark addcontentsmarkwop addnumcontentsmark addtocmark "
 "aliascntresetthe andname authorrunning authrun backmatter bbbc bbbf bbbh bbbk bbbm bbbn bbbone "
 "bbbp bbbq bbbr bbbs bbbt bbbz c@~ calctocindent case casename chapter chaptername cl@~ claim "
 "claimname clearheadinfo conjecture conjecturename contriblistname corollary corollaryname "
 "definition definitionname doi? ds@~ email enc@~ endcase endclaim endconjecture endcorollary "
 "enddefinition endexample endexercise endlemma endnote endproblem endproof endproperty "
 "endproposition endquestion endremark endsolution endtheorem example examplename exercise "
 "exercisename fnindent fnmsep frontmatter getsto gid grole headlineindent homedir "
 "hyperhrefextend idxquad if@~ inst instindent institute institutename keywordname keywords? l@~ "
 "lastandname lemma lemmaname lid mailname mainmatter mc@~ newaliascnt note noteaddname notename "
 "orcidID p@~ phantomsection? problem problemname proof proofname property propertyname "
 "proposition propositionname ps@~ qed question questionname remark remarkname seename size@~ "
 "solution solutionname spn@~ spnewtheorem squareforqed subclassname subtitle switcht@~ the@~ "
 "theauco thecase thechapter theconjecture thecorollary thedefinition theexample theexercise "
 "thelemma thenote theopargself theorem theoremname theproblem theproperty theproposition "
 "thequestion theremark thesolution thetheorem thisbottomragged titlerunning titrun tocauthor "
 "tocchpnum toclevel@~ tocparanum tocparatotal tocsecnum tocsectotal tocsubparanum tocsubsecnum "
 "tocsubsectotal tocsubsubsecnum tocsubsubsectotal toctitle ts url? "},
{"elsarticle.cls",
 "article.cls etoolbox.sty expl3.sty graphics.sty graphicx.sty keyval.sty natbib.sty trig.sty "
 "xparse.sty ",
 "endfloat.sty epstopdf-base.sty geometry.sty grfext.sty iftex.sty infwarerr.sty "
 "kvdefinekeys.sty kvoptions.sty kvsetkeys.sty ltxcmds.sty pdftexcmds.sty times.sty txfonts.sty ",
 "@@MP~ @@ad~ @@au~ @@en~ @@mp~ @@pr~ @@se~ @Cla~ @Ite~ @Pac~ @add~ @alp~ @aut~ @beg~ @bib~ "
 "@bls~ @cit~ @com~ @cor~ @dfn~ @ead~ @els~ @enG~ @enL~ @enO~ @enQ~ @enS~ @end~ @enf~ @enl~ "
 "@enu~ @fin~ @fnm~ @fno~ @iss~ @jou~ @myf~ @ndf~ @non~ @npr~ @odf~ @opa~ @opr~ @prf~ @raw~ "
 "@sec~ @sep~ @sho~ @tem~ @tit~ @tno~ @uad~ @xdf~ @xnd~ @xnp~ @xpr~ @ydf~ @ynd~ @ynp~ @ypr~ ABD "
 "AddToKeyvalOption? AppendGraphicsExtensions? Columnwidth CurrentOption? DeclareBoolOption? "
 "DeclareComplementaryOption? DeclareDefaultOption? DeclareLocalOptions? DeclareStringOption? "
 "DeclareVoidOption? DisableKeyvalOption? ETE@~ FNtext GPT@~ Gin@~ IFTEX@~ InfWarErr@~ KV@~ "
 "KVD@~ KVO@~ KVOdyn@~ KVS@~ LTXcmds@~ MPadjustdimen? MPfshowcommand? MPnumerator? "
 "MPreadjustdimen? MPreciprocaldeterminant? MPscratchCnt? MPscratchDim? MPspacechar? "
 "MaketitleBox NAT@~ Newlabel PDFMPformoffset? PDFcode? PSBeginProlog? PSBoundingBox? "
 "PSEndProlog? PSEof? PSExactBoundingBox? PSHiResBoundingBox? PSMetaPostSpecial? "
 "PSMetaPostSpecials? PSPage? PSclip? PSclosepath? PSconcat? PScurveto? PSdtransform? PSfill? "
 "PSfshow? PSgrestore? PSgsave? PSlineto? PSmoveto? PSnewpath? PSnfont? PSpop? PSrlineto? "
 "PSscale? PSsetcmykcolor? PSsetdash? PSsetgray? PSsetlinecap? PSsetlinejoin? PSsetlinewidth? "
 "PSsetmiterlimit? PSsetrgbcolor? PSshowpage? PSspecial? PSstroke? PStranslate? "
 "PrependGraphicsExtensions? PrintGraphicsExtensions? ProcessKeyvalOptions? "
 "ProcessLocalKeyvalOptions? RCSdate RCSfile RCSversion RemoveGraphicsExtensions? Requ~ "
 "SetupKeyvalOptions? TMP@~ absbox abstracttitle address addsep affiliation alarm appnamewidth "
 "author authorsep bibitemOpen? bibitemShut? biboptions blackoutMPgraphic? c@~ checkMPpath? "
 "cites@~ cl@~ cleanupMPconcat? comma comma@~ convertMPtoPDF? cormark corref cortext "
 "currentMPboundingbox? currentPDFresources? defineMPtoPDFfallbacks? deleteMPgraphic? "
 "doMPadjustdimen? doMPconcat? doMPreadjustdimen? doMPreciprocal? docleanupMPargument? "
 "dododododoflushMPtext? dodododoflushMPtext? dododoflushMPtext? dodoflushMPtext? doflushMPtext? "
 "doflushsomeMPpath? dogMPa? dohandleMPfshow? dohandleMPpath? dohandleMPpathA? dohandleMPpathB? "
 "dohandleMPsequence? dohandleMPsequenceA? dohandleMPsequenceB? dohandleMPsequenceC? "
 "dopackageMPgraphic? dopdfclippedimage? dopdfimage? dopdfimages? doprocessMPtoPDFfile? "
 "doresetMPstack? ds@~ ead eadsep els@~ elsLabel elsRef elsaddress elsarticlegrabsbox "
 "elsarticlehighlightsbox elsarticleprelims elsarticletitlealign? elsauthors elsparagraph "
 "elsprelimauthors emailauthor enc@~ endenumerate endfrontmatter endgraphicalabstract "
 "endhighlights endkeyword enumerate epstopdf@~ epstopdfDeclareGraphicsRule? epstopdfcall? "
 "epstopdfsetup? everyMPshowfont? everyMPtoPDFconversion? finalMaketitle finishMPgraphic? "
 "finishMPpath? flushconcatMPpath? flushconcatMPsegment? flushnormalMPpath? "
 "flushnormalMPsegment? flushsomeMPpath? fnmark fnref fntext frontmatter gMPa? gMPs? "
 "getMPPDFobject? getMPkeyword? getSpaceLeft graphicalabstract grfext@~ hand~ harvardand? "
 "hashchar highlights ifAlephTeX? ifETE@~ ifHINT? ifKVOdyn@~ ifLuaHBTeX? ifLuaTeX? ifNAT@~ "
 "ifPDFTeX? ifTUTeX? ifTexpadTeX? ifVTeX? ifXeTeX? ifalephtex? ifdone? ifeTeX? "
 "ifelsprelimpagegrabs ifelsprelimpagehl ifetex? ifhint? ifkv@~ ifluahbtex? ifluatex? ifpTeX? "
 "ifpTeXng? ifpdf? ifpdftex? ifpreprint ifptex? ifptexng? iftexpadtex? iftutex? ifupTeX? "
 "ifuptex? ifuseexplthreefunctions ifvtex? ifxetex? ignoreMPspecials? installMPSkeywordN? "
 "installMPSkeywordP? installMPSshortcutN? installMPSshortcutP? itemize journal jtype "
 "keepMPspecials? keybox keyword keywordtitle keywordtitlesep kv@~ kvsetkeys? kvsetkeys@~ "
 "kvsetknownkeys? kvsetknownkeys@~ lastMPmoveX? lastMPmoveY? lastPDFMPobject? lbracechar "
 "leftMargin letMPargument? letterpercent? ltx@~ makeMPintoPDFobject? mptopdfstoredatcode? "
 "myfooter myfooterfont myfor natexlab? newdefinition newpage@~ newpageafter newproof "
 "noMPtranslate? nofMParguments? nofMPsegments? nonumnote obeyMPspecials? octalMPcharacter? p@~ "
 "pdf@~ pdfclippedimage? pdffalse? pdfform? pdfimage? pdfimages? pdflastform? pdfrefform? "
 "pdftexcmds@~ pdftrue? pprintMaketitle pprinttitle prelimauthorsep presetMPconcat? "
 "presetMPscale? printFirstPageNotes printWarning processMPpath? processMPtoPDFfile? ps@~ qed "
 "rbracechar resetMPstack? resetTitleCounters scratchbox? scratchcounter? scratchdimen? sep "
 "setMPPDFobject? setMPargument? setMPextensions? setMPfshowfont? setMPkeyword? setMPsequence? "
 "setMPspecials? sfbc sfn sitem size@~ space@~ splwrite startMPconversion? startMPresources? "
 "startMPscanning? stopMPresources? textmarker theaffn theauthor thecnote theead thefnote "
 "thetnote title titlespancalculator tmptocnumberline tnotemark tnoteref tnotesep tnotetext "
 "twodigitMPoutput? underscorechar unprotect? urlauthor useauthors useelstitle "},
{"revtex4-1.cls",
 "natbib.sty revsymb4-1.sty textcase.sty url.sty ",
 "amsfonts.sty amsmath.sty amssymb.sty lineno.sty ",
 "@@bo~ @@en~ @@fi~ @@fo~ @@ha~ @@hr~ @@ma~ @@on~ @@pr~ @@sp~ @@st~ @@to~ @AAC~ @AF@~ @AFF~ "
 "@AFG~ @FMN~ @LN@~ @acc~ @add~ @aff~ @alp~ @app~ @arg~ @arr~ @ars~ @aut~ @bib~ @boo~ @cap~ "
 "@ccl~ @cen~ @cfl~ @cit~ @cla~ @cle~ @col~ @com~ @cur~ @dat~ @dbl~ @doi~ @dot~ @eid~ @ema~ "
 "@end~ @enl~ @eve~ @exe~ @flo~ @flt~ @fns~ @foo~ @g@p~ @gob~ @han~ @hom~ @hre~ @ial~ @idx~ "
 "@if@~ @ifd~ @ife~ @iff~ @ifh~ @ifi~ @ifl~ @ifm~ @ifn~ @ifo~ @ifp~ @ifv~ @ifx~ @iss~ @joi~ "
 "@jou~ @key~ @lin~ @lis~ @mak~ @mes~ @mkb~ @mkp~ @mpf~ @mpm~ @new~ @nex~ @no@~ @nor~ @odd~ "
 "@ont~ @out~ @p@p~ @pac~ @par~ @pkg~ @pnu~ @poi~ @pre~ @pro~ @pub~ @pus~ @raw~ @rec~ @rep~ "
 "@res~ @rev~ @run~ @san~ @sec~ @sep~ @sho~ @soc~ @spa~ @sse~ @sta~ @tab~ @tbp~ @tem~ @the~ "
 "@tit~ @toc~ @top~ @try~ @two~ @url~ @vol~ @vsp~ @wtr~ @xar~ @xbi~ @xfl~ @xhl~ @xne~ @xta~ "
 "@xtr~ @xvi~ @yar~ @yfl~ @ztr~ AF@~ AU@~ Accepted@~ Bbb BibitemShut@~ Bigglb Biggrb Biglb Bigrb "
 "CO@~ Call@~ Dated@~ FL FR H@~ Huge Hy@~ LARGE LT@~ Large LoadClass Make@~ MakeTextLowercase "
 "MakeTextUppercase NAT@~ NATx@~ OT1~ PACS@~ Published@~ REV@~ REVSYMB@~ Received@~ Revised@~ "
 "URL@~ Url@~ abovecaptionskip absbox abstract abstractname accepted acknowledgements "
 "acknowledgments acknowledgments@~ acknowledgmentsname active@~ add@~ addcontents@~ "
 "addcontentsline address addstuff addtocontents adj@~ adjust@~ affil@~ affiliation affils@~ "
 "aftermaketitle@~ agt allow@~ alt altaddress altaffiliation altaffilletter@~ altprecsim "
 "altsuccsim and and@~ andname ao ap apj apl appdef@~ append@~ appendix appendix@~ "
 "appendixesname appendixname aprop array? array@~ assp author authoryear@~ auto@~ balance@~ "
 "balancelastpage@~ bbox begin@~ bell belowcaptionskip bf bib@~ bibdata@~ bibitem@~ "
 "bibitemContinue@~ bibitemOpen? bibitemShut? bibliography bibliography@~ bibliographystyle "
 "bibliographystyle@~ bigglb biggrb biglb bigrb blankaffiliation bm body@~ bot@~ botrule "
 "bottomfraction box@~ byrevtex byrevtex@~ c@~ cal caption? case cat@~ cell@~ cf@~ change@~ "
 "check@~ checkindate citeautoscript@~ cl@~ class@~ clear@~ cleardoublepage clearpage "
 "clearpage@~ clo@~ close@~ clr@~ col@~ collaboration collaboration@~ colortbl@~ colrule "
 "column@~ columngrid@~ combine@~ comma@~ compose@~ contentsline? contentsline@~ copyrightname "
 "corresponds count@~ curr@~ date dateinRH@~ dblfloatpagefraction dbltopfraction dddot? dead@~ "
 "def@~ default@~ description descriptionlabel dimen@~ dispatch@~ do@~ doauthor document@~ "
 "documentclass doi doibase draft draft@~ ds@~ eid email enc@~ end@~ endNAT@~ endabstract "
 "endacknowledgements endacknowledgments endarray? endarray@~ enddescription endfigure "
 "endfigure* endfrontmatter@~ endline@~ endlinenomath@~ endlongtable*~ endlongtable@~ "
 "endmathletters endminipage endnote@~ endpage endquasitable endquotation endquote endreferences "
 "endrtx@~ endruledtabular endtable endtable* endtabular* endtabular? endtabular@~ "
 "endthebibliography@~ endtheindex endtitlepage endturnpage endturnpage@~ endverse endvideo "
 "endvideo* endwidetext endwidetext@~ endwrite@~ enlarge@~ enlargethispage enqueue@~ eprint "
 "eprint@~ eqnarray@~ eqnum eqsecnum@~ ex@~ execute@~ ext@~ f@~ false@~ fbox@~ figure figure* "
 "figurename figuresname firstname firsttime@~ float@~ floatp@~ floatpagefraction floats@~ "
 "flushing fname@~ fnum@~ font@~ footinbib@~ footins@~ footnote footnote@~ footnotemark "
 "footnoterule footnotesize footnotetext footsofar force@~ forcefloats@~ fps@~ fpsd@~ frak "
 "frontmatter@~ frontmatterverbose@~ frstrut ftype@~ fullinterlineskip g@~ galley@~ gappdef "
 "get@~ glet@~ grid@~ groupauthors@~ gtrsim? halignt@~ handle@~ harvardand? heading@~ hline? "
 "hline@~ hold@~ homepage href href@~ huge hyper@~ hypertext@~ ifNAT@~ ifin@~ incompatible@~ "
 "indexname indexspace init@~ insert@~ int@~ intertabularlinepenalty iovs issuenumber it j@~ jcp "
 "jmo josa josaa josab journalname jpp jqe keywords l@~ label labelenumi labelenumii "
 "labelenumiii labelenumiv labelitemi labelitemii labelitemiii labelitemiv lambdabar large "
 "lastpage@~ leftmark lengthcheck@~ lesssim? let@~ linefoot lineloop linenomathNonumbers@~ "
 "linenomathWithnumbers@~ linenumberpar@~ list listoffigures listoftables listofvideos loarrow "
 "lofname longbibliography@~ longtable*~ longtable@~ loop@~ loopuntil loopwhile lose@~ lotname "
 "lovname lrstrut ltx@~ ltxgrid@~ ltxu@~ make@~ maketitle maketitle@~ mark@~ markboth markright "
 "markthr@~ marktw@~ marry@~ mathfrak? mathletters mediumtext mini@~ minipagefootnote@~ mit "
 "move@~ mtt multicolumn? multicolumn@~ narrowtext nat natexlab? natural@~ newblock newfloat@~ "
 "newpage newpage@~ noaffiliation nobreak@~ nopagebreak@~ normalsize nul@~ numberline@~ "
 "numbername obsolete@~ oc ol oneapage onecolumn@~ onecolumngrid onecolumngrid@~ onlinecite "
 "open@~ openone other output output@~ outputdebug@~ overcirc overdots overstar p@~ pacs "
 "pagebreak@~ pagegrid@~ pagesofar paragraph part partname pbox@~ pdfstartlink@~ phantomsection? "
 "pkgcls@~ pl place@~ post@~ ppname pra prb prc prd pre pre@~ precsim? prep@~ prepdef preprint "
 "preprint@~ preprintsty@~ present@~ preserve@~ primitive@~ print@~ printendnotes printfigures "
 "printtables printvideos prl produce@~ protect@~ protectdef@~ protection@~ providecommand@~ "
 "ps@~ pspie published punct@~ quasitable quotation quote r@~ raggedcolumn@~ received recover@~ "
 "references refname remove@~ removephantombox removestuff replace@~ replacestuff reset@~ "
 "restore@~ rev@~ revised revsymb@~ rightmark rm rmp roarrow robustify@~ rotatebox? rotatebox@~ "
 "rtx@~ ruledtabular runinaddress@~ rvtx@~ samepage sanitize@~ save@~ savecolumn@~ saved@~ say "
 "saythe sc scriptsize sec@~ secnums@~ section section@~ select@~ set@~ setfloatlink setup@~ sf "
 "show@~ showKEYS@~ showPACS@~ shut@~ size@~ sjqe sl slantfrac small squeezetable start@~ "
 "startpage subitem subparagraph subsection subsection@~ substyle@~ subsubitem subsubsection "
 "subsubsection@~ succsim? super@~ surname switch@~ t@~ tab@~ table table* table@~ tableft@~ "
 "tableftsep tableline tablename tablenote tablenotemark tablenotetext tableofcontents "
 "tablesname tabmid@~ tabmidsep tabright@~ tabrightsep tabular@~ tally@~ tensor test@~ text "
 "textcite textfraction textheight@~ thanks thanks@~ theHvideo theaffil thebibliography@~ "
 "thecollab theenumi theenumii theenumiii theenumiv theequation theequation@~ thefigure "
 "thefootnote@~ theindex thelinecount thempfn? thempfn@~ thempfootnote thempfootnote@~ thepage "
 "thepagegrid theparagraph thepart thesection thesubparagraph thesubsection thesubsubsection "
 "thetable thevideo tighten tightenlines@~ tiny title title@~ titleblock@~ titlepage titlepage@~ "
 "toc@~ tocdepth@~ tocdim@~ tocleft@~ toclevel@~ tocname today toggle@~ toks@~ topfraction "
 "toprule total@~ trace@~ traceoutput tracingplain triangleq? triggerpar true@~ tt turnpage "
 "turnpage@~ twocolumn@~ twocolumngrid twoside@~ typeout@~ usepackage vereq verse video video* "
 "void@~ volumename volumenumber volumeyear vr vspace@~ widetext widetext@~ width@~ widthd@~ "
 "write@~ x@~ y@~ "},
{"revtex4-2.cls",
 "natbib.sty revsymb4-2.sty textcase.sty url.sty ",
 "amsfonts.sty amsmath.sty amssymb.sty lineno.sty ",
 "@@bo~ @@en~ @@fi~ @@fo~ @@ha~ @@hr~ @@ma~ @@on~ @@pr~ @@sp~ @@st~ @@to~ @AAC~ @AF@~ @AFF~ "
 "@AFG~ @FMN~ @LN@~ @acc~ @add~ @aff~ @alp~ @app~ @arg~ @arr~ @ars~ @aut~ @bib~ @boo~ @cap~ "
 "@ccl~ @cen~ @cfl~ @cit~ @cla~ @cle~ @col~ @com~ @cur~ @dat~ @dbl~ @doi~ @dot~ @eid~ @ema~ "
 "@end~ @enl~ @eve~ @exe~ @flo~ @flt~ @fns~ @foo~ @g@p~ @gob~ @han~ @hom~ @hre~ @ial~ @idx~ "
 "@if@~ @ifd~ @ife~ @iff~ @ifh~ @ifi~ @ifl~ @ifm~ @ifn~ @ifo~ @ifp~ @ifv~ @ifx~ @iss~ @joi~ "
 "@jou~ @key~ @lin~ @lis~ @mak~ @mes~ @mkb~ @mkp~ @mpf~ @mpm~ @new~ @nex~ @no@~ @nor~ @odd~ "
 "@ont~ @out~ @p@p~ @pac~ @par~ @pkg~ @pnu~ @poi~ @pre~ @pro~ @pub~ @pus~ @raw~ @rec~ @rep~ "
 "@res~ @rev~ @run~ @san~ @sec~ @sep~ @sho~ @soc~ @spa~ @sse~ @sta~ @tab~ @tbp~ @tem~ @the~ "
 "@tit~ @toc~ @top~ @try~ @two~ @url~ @vol~ @vsp~ @wtr~ @xar~ @xbi~ @xfl~ @xhl~ @xne~ @xta~ "
 "@xtr~ @xvi~ @yar~ @yfl~ @ztr~ AF@~ AU@~ Accepted@~ Bbb BibitemShut@~ Bigglb Biggrb Biglb Bigrb "
 "CO@~ Call@~ Dated@~ FL FR H@~ Huge Hy@~ LARGE LT@~ Large LoadClass Make@~ MakeTextLowercase "
 "MakeTextUppercase NAT@~ NATx@~ OT1~ PACS@~ Published@~ REV@~ REVSYMB@~ Received@~ Revised@~ "
 "URL@~ Url@~ abovecaptionskip absbox abstract abstractname accepted acknowledgements "
 "acknowledgments acknowledgments@~ acknowledgmentsname active@~ add@~ addcontents@~ "
 "addcontentsline address addstuff addtocontents adj@~ adjust@~ adv affil@~ affiliation affils@~ "
 "aftermaketitle@~ agt allow@~ alt altaddress altaffiliation altaffilletter@~ altprecsim "
 "altsuccsim and and@~ andname ao ap apj apl apm appdef@~ append@~ appendix appendix@~ "
 "appendixesname appendixname aprop array? array@~ assp att@~ author authoryear@~ auto@~ "
 "balance@~ balancelastpage@~ bbox begin@~ bell belowcaptionskip bf bib@~ bibdata@~ bibitem@~ "
 "bibitemContinue@~ bibitemOpen? bibitemShut? bibliography bibliography@~ bibliographystyle "
 "bibliographystyle@~ bigglb biggrb biglb bigrb blankaffiliation bm bmf body@~ bot@~ botrule "
 "bottomfraction box@~ byrevtex byrevtex@~ c@~ cal caption? case cat@~ cell@~ cf@~ cha change@~ "
 "check@~ checkindate citeautoscript@~ cl@~ class@~ clear@~ cleardoublepage clearpage "
 "clearpage@~ clo@~ close@~ clr@~ col@~ collaboration collaboration@~ colortbl@~ colrule "
 "column@~ columngrid@~ combine@~ comma@~ compose@~ contentsline? contentsline@~ copyrightname "
 "corresponds count@~ cp curr@~ date dateinRH@~ dblfloatpagefraction dbltopfraction dddot? "
 "dead@~ def@~ default@~ description descriptionlabel dimen@~ dispatch@~ do@~ doauthor "
 "document@~ documentclass doi doibase draft draft@~ ds@~ eid email enc@~ end@~ endNAT@~ "
 "endabstract endacknowledgements endacknowledgments endarray? endarray@~ enddescription "
 "endfigure endfigure* endfrontmatter@~ endline@~ endlinenomath@~ endlongtable*~ endlongtable@~ "
 "endmathletters endminipage endnote@~ endpage endquasitable endquotation endquote endreferences "
 "endrtx@~ endruledtabular endtable endtable* endtabular* endtabular? endtabular@~ "
 "endthebibliography@~ endtheindex endtitlepage endturnpage endturnpage@~ endverse endvideo "
 "endvideo* endwidetext endwidetext@~ endwrite@~ enlarge@~ enlargethispage enqueue@~ eprint "
 "eprint@~ eqnarray@~ eqnum eqsecnum@~ ex@~ execute@~ ext@~ f@~ false@~ fbox@~ figure figure* "
 "figurename figuresname firstname firsttime@~ float@~ floatp@~ floatpagefraction floats@~ "
 "flushing fname@~ fnum@~ font@~ footinbib@~ footins@~ footnote footnote@~ footnotemark "
 "footnoterule footnotesize footnotetext footsofar force@~ forcefloats@~ fps@~ fpsd@~ frak "
 "frontmatter@~ frontmatterverbose@~ frstrut ftype@~ fullinterlineskip g@~ galley@~ gappdef "
 "get@~ glet@~ grid@~ groupauthors@~ gtrsim? halignt@~ handle@~ harvardand? heading@~ hline? "
 "hline@~ hold@~ homepage href href@~ huge hyper@~ hypertext@~ ifNAT@~ ifin@~ incompatible@~ "
 "indexname indexspace init@~ insert@~ int@~ intertabularlinepenalty iovs issuenumber it j@~ jap "
 "jcp jmo jmp jor josa josaa josab journalname jpp jpr jqe keywords l@~ label labelenumi "
 "labelenumii labelenumiii labelenumiv labelitemi labelitemii labelitemiii labelitemiv lambdabar "
 "large lastpage@~ leftmark lengthcheck@~ lesssim? let@~ linefoot lineloop linenomathNonumbers@~ "
 "linenomathWithnumbers@~ linenumberpar@~ list listoffigures listoftables listofvideos loarrow "
 "lofname longbibliography@~ longtable*~ longtable@~ loop@~ loopuntil loopwhile lose@~ lotname "
 "lovname lrstrut ltp ltx@~ ltxgrid@~ ltxu@~ make@~ maketitle maketitle@~ mark@~ markboth "
 "markright markthr@~ marktw@~ marry@~ mathfrak? mathletters mediumtext mini@~ "
 "minipagefootnote@~ mit move@~ mtt multicolumn? multicolumn@~ narrowtext nat natexlab? "
 "natural@~ newblock newfloat@~ newpage newpage@~ noaffiliation nobreak@~ nopagebreak@~ "
 "normalsize nul@~ numberline@~ numbername obsolete@~ oc ol oneapage onecolumn@~ onecolumngrid "
 "onecolumngrid@~ onlinecite open@~ openone other output output@~ outputdebug@~ overcirc "
 "overdots overstar p@~ pacs pagebreak@~ pagegrid@~ pagesofar paragraph part partname pbox@~ "
 "pdfstartlink@~ phantomsection? pkgcls@~ pl place@~ pof pop post@~ ppname pra prb prc prd pre "
 "pre@~ precsim? prep@~ prepdef preprint preprint@~ preprintsty@~ present@~ preserve@~ "
 "primitive@~ print@~ printendnotes printfigures printtables printvideos prl produce@~ protect@~ "
 "protectdef@~ protection@~ providecommand@~ ps@~ pspie published punct@~ quasitable quotation "
 "quote r@~ raggedcolumn@~ received recover@~ references refname remove@~ removephantombox "
 "removestuff replace@~ replacestuff reset@~ restore@~ rev@~ revised revsymb@~ rightmark rm rmp "
 "roarrow robustify@~ rotatebox? rotatebox@~ rse rsi rtx@~ ruledtabular runinaddress@~ rvtx@~ "
 "samepage sanitize@~ save@~ savecolumn@~ saved@~ say saythe sc scriptsize sd sec@~ secnums@~ "
 "section section@~ select@~ set@~ setfloatlink setup@~ sf show@~ showKEYS@~ showPACS@~ shut@~ "
 "size@~ sjqe sl slantfrac small squeezetable start@~ startpage subitem subparagraph subsection "
 "subsection@~ substyle@~ subsubitem subsubsection subsubsection@~ succsim? super@~ surname "
 "switch@~ t@~ tab@~ table table* table@~ tableft@~ tableftsep tableline tablename tablenote "
 "tablenotemark tablenotetext tableofcontents tablesname tabmid@~ tabmidsep tabright@~ "
 "tabrightsep tabular@~ tally@~ tensor test@~ text textcite textfraction textheight@~ thanks "
 "thanks@~ theHvideo theaffil thebibliography@~ thecollab theenumi theenumii theenumiii "
 "theenumiv theequation theequation@~ thefigure thefootnote@~ theindex thelinecount thempfn? "
 "thempfn@~ thempfootnote thempfootnote@~ thepage thepagegrid theparagraph thepart thesection "
 "thesubparagraph thesubsection thesubsubsection thetable thevideo tighten tightenlines@~ tiny "
 "title title@~ titleblock@~ titlepage titlepage@~ toc@~ tocdepth@~ tocdim@~ tocleft@~ "
 "toclevel@~ tocname today toggle@~ toks@~ topfraction toprule total@~ trace@~ traceoutput "
 "tracingplain triangleq? triggerpar true@~ tt turnpage turnpage@~ twocolumn@~ twocolumngrid "
 "twoside@~ typeout@~ usepackage vereq verse video video* void@~ volumename volumenumber "
 "volumeyear vr vspace@~ widetext widetext@~ width@~ widthd@~ write@~ x@~ y@~ "},
{"standalone.cls",
 "article.cls ifluatex.sty iftex.sty keyval.sty shellesc.sty xkeyval.sty ",
 "currfile-abspath.sty ifpdf.sty ifxetex.sty luatex85.sty multido.sty pdftexcmds.sty preview.sty "
 "pstricks.sty tikz.sty varwidth.sty ",
 "@@pr~ @abs~ @flo~ @ifn~ @pre~ @raw~ @s@l~ @sel~ @sta~ CurrentOption@~ DeclareOptionX "
 "DelayedShellEscape ExecuteOptionsX IfStandalone KV@~ ProcessOptionsX ShellEscape "
 "ShellEscapeStatus XKV@~ XKVcatcodes? XKeyValLoaded XKeyValUtilsCatcodes? XKeyValUtilsLoaded "
 "c@~ cl@~ default@~ define@~ delpresetkeys delsavekeys disable@~ document ds@~ enc@~ end@~ "
 "enddocument endsa@~ endstandalone filename@~ gdelpresetkeys gdelsavekeys gpresetkeys gsavekeys "
 "gunpresetkeys gunsavekeys ifXKV@~ ifsa@~ ifstandalone key@~ onlyifstandalone p@~ presetkeys "
 "rem@~ sa@~ savekeys setrmkeys shellesc@~ size@~ standalone standaloneconfig standaloneenv "
 "thesapage unpresetkeys unsavekeys "},
{"accents.sty",
 "",
 "",
 "@fil~ @for~ @gte~ @let~ @raw~ accentset acute bar breve cc@~ check ddddot dddot ddot dot ds@~ "
 "grave hat mathring pkgcls@~ reserved@~ ring set@~ tilde underaccent undertilde vec "},
{"adjustbox.sty",
 "adjcalc.sty collectbox.sty graphics.sty graphicx.sty ifoddpage.sty keyval.sty trig.sty "
 "trimclip.sty varwidth.sty xkeyval.sty ",
 "calc.sty epstopdf-base.sty pgf.sty ",
 "@@@n~ @@@s~ @@Es~ @@MP~ @@bs~ @@es~ @@mp~ @@ne~ @@sp~ @@st~ @@vw~ @Col~ @Pac~ @adj~ @bac~ "
 "@bgc~ @cli~ @col~ @for~ @ifn~ @ifo~ @lap~ @mar~ @max~ @min~ @new~ @pag~ @raw~ @rnd~ @s@l~ "
 "@sel~ @spl~ @sta~ @tex~ @tri~ @vie~ @vwi~ DeclareAdjustImage DeclareOptionX ETE@~ "
 "ExecuteOptionsX GPT@~ Gin@~ KV@~ Largestside MPadjustdimen? MPfshowcommand? MPnumerator? "
 "MPreadjustdimen? MPreciprocaldeterminant? MPscratchCnt? MPscratchDim? MPspacechar? "
 "NewAdjustImage PDFMPformoffset? PDFcode? PSBeginProlog? PSBoundingBox? PSEndProlog? PSEof? "
 "PSExactBoundingBox? PSHiResBoundingBox? PSMetaPostSpecial? PSMetaPostSpecials? PSPage? PSclip? "
 "PSclosepath? PSconcat? PScurveto? PSdtransform? PSfill? PSfshow? PSgrestore? PSgsave? "
 "PSlineto? PSmoveto? PSnewpath? PSnfont? PSpop? PSrlineto? PSscale? PSsetcmykcolor? PSsetdash? "
 "PSsetgray? PSsetlinecap? PSsetlinejoin? PSsetlinewidth? PSsetmiterlimit? PSsetrgbcolor? "
 "PSshowpage? PSspecial? PSstroke? PStranslate? ProcessOptionsX ProvideAdjustImage "
 "RenewAdjustImage Smallestside TMP@~ XKV@~ XKVcatcodes? XKeyValLoaded XKeyValUtilsCatcodes? "
 "XKeyValUtilsLoaded adjaddtocounter adjaddtolength adjbox@~ adjboxvbottom adjboxvcenter "
 "adjboxvtop adjcalc@~ adjcalcset adjincludegraphics adjnofloat adjsetcounter adjsetlength "
 "adjsetlengthdefault adjsetlengthdefault@~ adjust@~ adjustbox adjustbox@~ adjustboxset "
 "adjustimage backgroundbox backgroundbox* backgroundbox@~ bgcolorbox bgcolorbox* bgcolorbox@~ "
 "bgimagebox bgimagebox* bgimagebox@~ blackoutMPgraphic? c@~ centerbox checkMPpath? checkoddpage "
 "cleanupMPconcat? clipbox clipbox* clipbox@~ collebox@~ collect@~ collectbox collectbox@~ "
 "collectboxarray collectboxcheckenv collectboxenvend collectboxtabular collectboxtabularstar "
 "collectboxto collectboxto@~ collectedbox convertMPtoPDF? currentMPboundingbox? "
 "currentPDFresources? declareadjustboxcmd declareadjustboxenv declareadjustimage "
 "defadjustboxkey define@~ defineMPtoPDFfallbacks? deleteMPgraphic? delpresetkeys delsavekeys "
 "disable@~ doMPadjustdimen? doMPconcat? doMPreadjustdimen? doMPreciprocal? docleanupMPargument? "
 "dododododoflushMPtext? dodododoflushMPtext? dododoflushMPtext? dodoflushMPtext? doflushMPtext? "
 "doflushsomeMPpath? dogMPa? dohandleMPfshow? dohandleMPpath? dohandleMPpathA? dohandleMPpathB? "
 "dohandleMPsequence? dohandleMPsequenceA? dohandleMPsequenceB? dohandleMPsequenceC? "
 "dopackageMPgraphic? dopdfclippedimage? dopdfimage? dopdfimages? doprocessMPtoPDFfile? "
 "doresetMPstack? ds@~ endadjnofloat endvarwidth epstopdf@~ epstopdfDeclareGraphicsRule? "
 "epstopdfcall? epstopdfsetup? everyMPshowfont? everyMPtoPDFconversion? fgimagebox fgimagebox* "
 "fgimagebox@~ filename@~ finishMPgraphic? finishMPpath? flushconcatMPpath? "
 "flushconcatMPsegment? flushnormalMPpath? flushnormalMPsegment? flushsomeMPpath? foregroundbox "
 "foregroundbox* foregroundbox@~ gMPa? gMPs? gdelpresetkeys gdelsavekeys getMPPDFobject? "
 "getMPkeyword? gpresetkeys gsavekeys gunpresetkeys gunsavekeys hand~ ifETE@~ ifXKV@~ ifdone? "
 "ignoreMPspecials? innersidebox installMPSkeywordN? installMPSkeywordP? installMPSshortcutN? "
 "installMPSshortcutP? keepMPspecials? key@~ l@~ lapbox largestside lastMPmoveX? lastMPmoveY? "
 "lastPDFMPobject? leftalignbox letMPargument? letterpercent? makeMPintoPDFobject? marginbox "
 "marginbox* marginbox@~ maxsizebox maxsizebox* minsizebox minsizebox* mptopdfstoredatcode? "
 "narrowragged newadjustboxcmd newadjustboxenv newadjustboxenv@~ newadjustboxkey newadjustimage "
 "noMPtranslate? nocollectbox@~ nofMParguments? nofMPsegments? obeyMPspecials? octalMPcharacter? "
 "oddpage@~ outersidebox pagebreakbox pagebreakboxoffset pagecenterbox pageinnerbox "
 "pageleftalignbox pageouterbox pagerightalignbox pdf@~ pdfclippedimage? pdfform? pdfimage? "
 "pdfimages? pdflastform? pdfrefform? phantombox pkgcls@~ presetMPconcat? presetMPscale? "
 "presetkeys processMPpath? processMPtoPDFfile? provideadjustboxcmd provideadjustboxenv "
 "provideadjustboxkey provideadjustimage renewadjustboxcmd renewadjustboxenv renewadjustboxkey "
 "renewadjustimage resetMPstack? rightalignbox rndcornersbox rndcornersbox@~ rndfbox rndfbox@~ "
 "rndframearoundbox@~ rndframebox rndframebox@~ savekeys scratchbox? scratchcounter? "
 "scratchdimen? setMPPDFobject? setMPargument? setMPextensions? setMPfshowfont? setMPkeyword? "
 "setMPsequence? setMPspecials? setrmkeys sift@~ smallestside splitbox splitbox@~ splitboxcmd "
 "splitboxlastnewline splitboxnewline stackbox startMPconversion? startMPresources? "
 "startMPscanning? stopMPresources? tc@~ textareacenterbox textareainnerbox textarealeftalignbox "
 "textareaouterbox textarearightalignbox thecheckoddpage trimbox trimbox* trimbox@~ "
 "twodigitMPoutput? unpresetkeys unprotect? unsavekeys varwidth "},
{"afterpage.sty",
 "",
 "",
 "@fil~ @for~ @gte~ @let~ @raw~ AP@~ addboxcontents afterpage clearpage enddocument pkgcls@~ "
 "reserved@~ "},
{"algorithm.sty",
 "float.sty ifthen.sty ",
 "",
 "@flo~ @raw~ @tem~ ALG@~ algorithm algorithm* c@~ cl@~ ds@~ endalgorithm endalgorithm* ext@~ "
 "float@~ fname@~ fnum@~ fps@~ fst@~ ftype@~ ifALG@~ listalgorithmname listofalgorithms p@~ "
 "thealgorithm "},
{"algorithm2e.sty",
 "ifoddpage.sty ifthen.sty relsize.sty xspace.sty ",
 "color.sty endfloat.sty tocbibind.sty ",
 "@KwR~ @KwT~ @Res~ @Ret~ @alg~ @def~ @end~ @fir~ @ifo~ @raw~ @tit~ ALGOCF@~ AlCapFnt AlCapHSkip "
 "AlCapNameFnt AlCapNameSty AlCapSkip AlCapSty AlFnt AlTitleFnt AlTitleSty "
 "AlgoDisplayBlockMarkers AlgoDisplayGroupMarkers AlgoDontDisplayBlockMarkers "
 "AlgoDontDisplayGroupMarkers AlgoLineautorefname ArgSty Begin BlankLine BlockMarkersSty Case "
 "CommentSty DataSty DecMargin DontPrintSemicolon Else Else@~ ElseIf ElseIf@~ For ForAll ForEach "
 "ForPar FuncArgSty FuncSty Hlne If If@~ IncMargin Indentp Indm Indmm Indp Indpp KwData KwHData "
 "KwIn KwOut KwResult KwRet KwSty KwTo LinesNotNumbered LinesNumbered LinesNumberedHidden NlSty "
 "NoCaptionOfAlgo Other PrintSemicolon ProcArgFnt ProcArgSty ProcFnt ProcNameFnt ProcNameSty "
 "ProcSty ProgSty Repeat ResetInOut RestoreCaptionOfAlgo RestyleAlgo Return SetAlFnt SetArgSty "
 "SetA~ SetBlockMarkersSty SetCommentSty SetCustomAlgoRuledWidth SetDataSty SetEndCharOfAlgoLine "
 "SetFillComment SetFuncArgSty SetFuncSty SetInd SetKw SetKwArray SetKwBlock SetKwComment "
 "SetKwData SetKwFor SetKwFunction SetKwHangingKw SetKwIF SetKwInOut SetKwInput SetKwProg "
 "SetKwProgFn SetKwRepeat SetKwSty SetKwSwitch SetNlSkip SetNlSty SetNoFillComment SetNothing "
 "SetProcArgFnt SetProcArgSty SetProcFnt SetProcNameFnt SetProcNameSty SetProcSty SetProgSty "
 "SetSideCommentLeft SetSideCommentRight SetStartEndCondition SetTitleSty SetVlineSkip ShowLn "
 "ShowLnLabel Switch TitleOfAlgo TitleSty While algocf algocf* algocf@~ algorithm algowidth "
 "algo~ arg@~ c@~ checkoddpage cl@~ defaultsmacros@~ ds@~ eIf ef@~ endalgocf endalgocf* "
 "endalgocf@~ endalgomathdisplay endalgorithm endalgorithm* endfunction endfunction* "
 "endprocedure endprocedure* enl ext@~ fnum@~ fps@~ ftype@~ function function* "
 "functionautorefname ifArgumentEmpty ifalgocf@~ inoutindent inoutsize interspacealgoruled "
 "interspacetitleboxruled interspacetitleruled l@~ lCase lElse lElseIf lFor lForAll lForEach "
 "lForPar lIf lOther lRepeat lWhile leIf listalgorithmcfname listofalgocfs listofalgorithms lnl "
 "lnlset nl nllabel nlset noalgocaption oddpage@~ p@~ procedure procedure* procedureautorefname "
 "setLeftLinesNumbers setRightLinesNumbers skipalgocfslide skiphlne skiplength skiplinenumber "
 "skiprule skiptext skiptotal tcc tcp theAlgoLine theHAlgoLine theHalgocf theHalgocffunc "
 "theHalgocfproc thealgocf thealgocfline thealgocfproc thecheckoddpage toclevel@~ uCase uElse "
 "uElseIf uIf uOther vespace "},
{"algorithmic.sty",
 "ifthen.sty keyval.sty ",
 "",
 "@raw~ @tem~ ALC@~ KV@~ algo~ algsetup c@~ cl@~ ds@~ endalgorithmic ifALC@~ ifTE@~ p@~ theALC@~ "},
{"algorithmicx.sty",
 "ifthen.sty ",
 "",
 "@@AL~ @raw~ @tem~ ALG@~ BState Comment State Statex algblock algblockdefx algblockx algbreak "
 "algcblock algcblockdefx algcblockx algcloop algcloopdefx algcloopx algdef algdefaulttext "
 "algdeflanguage alglanguage alglinenumber algloop algloopdefx algnewcommand algnewlanguage "
 "algnotext algorithmic algorithmiccomment algorithmicindent algref algrenewcommand "
 "algrenewcomment algrenewtext algrestore algsetblock algsetblockdefx algsetblockx algsetcblock "
 "algsetcblockdefx algsetcblockx algsetlanguage algstore algtext c@~ cl@~ endalgorithmic ifTE@~ "
 "p@~ theALG@~ "},
{"algpseudocode.sty",
 "algorithmicx.sty ifthen.sty ",
 "algcompatible.sty ",
 "@@AL~ @raw~ ALG@~ Call ElsIf Else EndFor EndFunction EndIf EndLoop EndProcedure EndWhile "
 "Ensure For ForAll Function If Loop Procedure Repeat Require Return Until While algo~ ds@~ "
 "ifALG@~ textproc "},
{"alltt.sty",
 "",
 "",
 "@fil~ @for~ @gte~ @raw~ alltt endalltt g@~ pkgcls@~ reserved@~ "},
{"amsbsy.sty",
 "amsgen.sty ",
 "",
 "@add~ @emp~ @fil~ @for~ @gte~ @ife~ @ifn~ @ifs~ @nx~ @opa~ @raw~ @sav~ @xif~ @xp~ DN@~ FN@~ "
 "Invalid@~ RIfM@~ binrel@~ boldsymbol boxz@~ compute@~ ex@~ frenchspacing math@~ new@~ nomath@~ "
 "pkgcls@~ pmb pmb@~ pmbraise@~ relaxnext@~ reserved@~ setboxz@~ wdz@~ "},
{"amscd.sty",
 "amsgen.sty ",
 "",
 "@add~ @emp~ @fil~ @for~ @gte~ @ife~ @ifn~ @ifs~ @nx~ @opa~ @raw~ @sav~ @xif~ @xp~ CD CD@~ CDat "
 "DN@~ FN@~ Iat Invalid@~ RIfM@~ ampersand@~ at@~ atdef@~ athelp@~ bigaw@~ boxz@~ compute@~ "
 "default@~ endCD ex@~ frenchspacing leftarrowfill@~ leftrightarrowfill@~ math@~ minCDarrowwidth "
 "minaw@~ new@~ nomath@~ pkgcls@~ relaxnext@~ reserved@~ restore@~ rightarrowfill@~ setboxz@~ "
 "wdz@~ "},
{"amsfonts.sty",
 "",
 "",
 "@emp~ @fil~ @for~ @gte~ @mat~ @obs~ @raw~ @sub~ Bbb Box Diamond Join OMX/~ U/~ alpha@~ ams@~ "
 "angle bold checkmark circledR cmex@~ dabar@~ dasharrow dashleftarrow dashrightarrow default@~ "
 "ds@~ frak group@~ hbar leadsto lhd llcorner lozenge lrcorner maltese mathbb mathfrak mho mv@~ "
 "newsymbol pkgcls@~ reserved@~ rhd rightleftharpoons rightsquigarrow sqsubset sqsupset square "
 "symAMSa symAMSb trianglelefteq trianglerighteq ulcorner unlhd unrhd urcorner vartriangleleft "
 "vartriangleright version@~ widehat widetilde yen "},
{"amsmath.sty",
 "amsbsy.sty amsgen.sty amsopn.sty amstext.sty ",
 "",
 "@@ab~ @@at~ @@eq~ @@le~ @@ov~ @ams~ @arr~ @cdo~ @cur~ @dis~ @env~ @eqn~ @gen~ @ldo~ @mat~ "
 "@raw~ @spr~ @tem~ Acute AmS AmSfont And Bar Bmatrix Breve Check DOTS@~ DOTSB? DOTSCASE@~ "
 "DOTSI? DOTSX? Ddot Dot Grave Hat LastDeclaredEncoding Leftarrowfill@~ Leftrightarrowfill@~ "
 "Let@~ Longleftarrow Longleftrightarrow Longrightarrow M@~ Mathstrut@~ Mathstrutbox@~ "
 "MultiIntegral OMX/~ Rightarrowfill@~ SK@~ Tilde Umathch@~ Vec Vmatrix above abovewithdelims "
 "acc@~ accentclass@~ add@~ addto@~ align align* align@~ alignat alignat* aligned aligned@~ "
 "alignedat alignedat@~ alignedspace@~ alignsafe@~ alignsep@~ allowdisplaybreaks alt@~ ams@~ "
 "andhelp@~ arrowfill@~ atop atopwithdelims bBigg@~ big@~ bigcap bigcap@~ bigcup bigcup@~ "
 "bigodot bigodot@~ bigoplus bigoplus@~ bigotimes bigotimes@~ bigsqcup bigsqcup@~ biguplus "
 "biguplus@~ bigvee bigvee@~ bigwedge bigwedge@~ binom binrel@~ black@~ bmatrix boldsymboldots@~ "
 "boxed c@~ calc@~ cases cfrac cl@~ classnum@~ cmex@~ collect@~ colon column@~ coprod coprod@~ "
 "dbinom ddddot dddot default@~ df@~ dfrac dft@~ displ@~ displaybreak do doteq dotsb dotsb@~ "
 "dotsc dotsi dotsm dotso dotso@~ dotsspace@~ ds@~ dspbrk@~ emdf@~ endBmatrix endVmatrix "
 "endalign endalign* endalignat endalignat* endaligned endalignedat endbmatrix endcases "
 "endequation endequation* endflalign endflalign* endgather endgather* endgathered "
 "endmathdisplay endmathdisplay@~ endmatrix endmultline endmultline* endmultline@~ endpmatrix "
 "endsmallmatrix endsplit endsubarray endsubequations endvmatrix endxalignat endxalignat* "
 "endxxalignat env@~ eqno eqnshift@~ eqref equation equation* ext@~ extra@~ extrap@~ field@~ "
 "fieldlengths@~ flalign flalign* gather gather* gather@~ gathered genfrac getdsp@~ getmathch@~ "
 "gmeasure@~ gobble@~ gtest@~ hdots hdots@~ hdotsfor hookleftarrow hookrightarrow idotsint "
 "ifctagsplit@~ iff ifgtest@~ ifin@~ iiiint iiint iint ilimits@~ impliedby implies incr@~ inf@~ "
 "insplit@~ int intdots@~ intertext intertext@~ intkern@~ ints@~ invalid@~ keybin@~ lVert "
 "label@~ ldots leftarrowfill@~ leftrightarrowfill@~ leftroot leftroot@~ lendmultline@~ "
 "lendsplit@~ leqno lineht@~ longleftarrow longleftrightarrow longmapsto longrightarrow ltx@~ "
 "lvert macc@~ macro@~ make@~ maketag@~ mapsto math@~ mathaccentV mathbin@~ mathch@~ mathdisplay "
 "mathdisplay@~ mathrel@~ matrix matrix@~ maxcol@~ maxcolumn@~ maxfields@~ mdots@~ measure@~ "
 "minalignsep mintagsep mmeasure@~ mod mspace multline multline* multline@~ multlinegap "
 "multlinetaggap noaccents@~ nobreakdash nogood@~ nonmatherr@~ nonumber not@~ notag numberwithin "
 "oint over overarrow@~ overleftarrow overleftrightarrow overline overrightarrow overset "
 "overunderset overwithdelims p@~ place@~ plainroot@~ pmatrix pod primfrac print@~ prod prod@~ "
 "push@~ r@~ rVert raise@~ raisetag rendmultline@~ rendsplit@~ reset@~ resetMathstrut@~ "
 "restore@~ restorealignstate@~ restorecolumn@~ restorecounters@~ rightarrowfill@~ rightdelim@~ "
 "root row@~ rvert savealignstate@~ savecolumn@~ savecounters@~ savefieldlength@~ saveshift@~ "
 "savetaglength@~ set@~ shdots@~ shift@~ shoveleft shoveright sideset slimits@~ smallmatrix "
 "split split@~ spread@~ start@~ std@~ striplong@~ strut@~ strutbox@~ subarray subequations "
 "substack sum sum@~ tag tag@~ tagform@~ tagshift@~ tagwidth@~ tbinom tdots@~ tfrac "
 "thecharacter@~ theparentequation thetag thickspace too@~ totwidth@~ underarrow@~ "
 "underleftarrow underleftrightarrow underrightarrow underset uproot uproot@~ varDelta varGamma "
 "varLambda varOmega varPhi varPi varPsi varSigma varTheta varUpsilon varXi veqno vmatrix x@~ "
 "xalignat xalignat* xatlevel@~ xleftarrow xrightarrow xxalignat zap@~ "},
{"amsopn.sty",
 "amsgen.sty ",
 "",
 "@add~ @dec~ @emp~ @fil~ @for~ @gte~ @ife~ @ifn~ @ifs~ @nx~ @opa~ @pre~ @raw~ @sav~ @xif~ @xp~ "
 "DN@~ DeclareMathOperator FN@~ Invalid@~ Pr RIfM@~ arccos arcsin arctan arg boxz@~ compute@~ "
 "cos cosh cot coth csc deg det dim ds@~ ex@~ exp frenchspacing gcd hom inf injlim ker lg lim "
 "liminf limsup ln log max min new@~ newmcodes@~ nmlimits@~ nolimits@~ nomath@~ operatorfont "
 "operatorname operatornamewithlimits pkgcls@~ projlim qopname relaxnext@~ reserved@~ sec "
 "setboxz@~ sin sinh sup tan tanh varinjlim varlim@~ varliminf varliminf@~ varlimsup varlimsup@~ "
 "varprojlim wdz@~ "},
{"amssymb.sty",
 "amsfonts.sty ",
 "",
 "@raw~ Bbbk Bumpeq Cap Cup Doteq Finv Game Lleftarrow Lsh OMX/~ Rrightarrow Rsh Subset Supset "
 "U/~ Vdash Vvdash approxeq backepsilon backprime backsim backsimeq barwedge because beth "
 "between bigstar blacklozenge blacksquare blacktriangle blacktriangledown blacktriangleleft "
 "blacktriangleright boxdot boxminus boxplus boxtimes bumpeq centerdot circeq circlearrowleft "
 "circlearrowright circledS circledast circledcirc circleddash complement curlyeqprec "
 "curlyeqsucc curlyvee curlywedge curvearrowleft curvearrowright daleth diagdown diagup digamma "
 "divideontimes doteqdot dotplus doublebarwedge doublecap doublecup downdownarrows "
 "downharpoonleft downharpoonright ds@~ eqcirc eqsim eqslantgtr eqslantless eth fallingdotseq "
 "geqq geqslant ggg gggtr gimel gnapprox gneq gneqq gnsim gtrapprox gtrdot gtreqless gtreqqless "
 "gtrless gtrsim gvertneqq hslash intercal leftarrowtail leftleftarrows leftrightarrows "
 "leftrightharpoons leftrightsquigarrow leftthreetimes leqq leqslant lessapprox lessdot "
 "lesseqgtr lesseqqgtr lessgtr lesssim lll llless lnapprox lneq lneqq lnsim looparrowleft "
 "looparrowright ltimes lvertneqq measuredangle multimap nLeftarrow nLeftrightarrow nRightarrow "
 "nVDash nVdash ncong nexists ngeq ngeqq ngeqslant ngtr nleftarrow nleftrightarrow nleq nleqq "
 "nleqslant nless nmid nparallel nprec npreceq nrightarrow nshortmid nshortparallel nsim "
 "nsubseteq nsubseteqq nsucc nsucceq nsupseteq nsupseteqq ntriangleleft ntrianglelefteq "
 "ntriangleright ntrianglerighteq nvDash nvdash pitchfork pkgcls@~ precapprox preccurlyeq "
 "precnapprox precneqq precnsim precsim restriction rightarrowtail rightleftarrows "
 "rightrightarrows rightthreetimes risingdotseq rtimes shortmid shortparallel smallfrown "
 "smallsetminus smallsmile sphericalangle subseteqq subsetneq subsetneqq succapprox succcurlyeq "
 "succnapprox succneqq succnsim succsim supseteqq supsetneq supsetneqq therefore thickapprox "
 "thicksim triangledown triangleq twoheadleftarrow twoheadrightarrow upharpoonleft "
 "upharpoonright upuparrows vDash varkappa varnothing varpropto varsubsetneq varsubsetneqq "
 "varsupsetneq varsupsetneqq vartriangle veebar "},
{"amstext.sty",
 "amsgen.sty ",
 "",
 "@add~ @emp~ @fil~ @for~ @gte~ @ife~ @ifn~ @ifs~ @nx~ @opa~ @raw~ @sav~ @xif~ @xp~ DN@~ FN@~ "
 "GenericError GenericInfo GenericWarning Invalid@~ RIfM@~ addtocounter boxz@~ compute@~ ex@~ "
 "frenchspacing iffirstchoice@~ m@~ mathhexbox new@~ nfss@~ nomath@~ pkgcls@~ relaxnext@~ "
 "reserved@~ setboxz@~ stepcounter text text@~ textdef@~ wdz@~ "},
{"amsthm.sty",
 "",
 "",
 "@add~ @beg~ @end~ @fil~ @for~ @gte~ @ife~ @ifn~ @nx~ @opa~ @raw~ @res~ @tem~ @thm~ @upn~ @xif~ "
 "@xnt~ @xp~ @xth~ @ynt~ @yth~ QED@~ adjust@~ deferred@~ displaymath@~ dth@~ endproof equation@~ "
 "frenchspacing iffirstchoice@~ linebox@~ math@~ mathqed newtheorem newtheoremstyle nonslanted "
 "nopunct openbox pkgcls@~ popQED popQED@~ proof proofname pushQED qed qed@~ qedhere qedsymbol "
 "reserved@~ setQED@~ setboxz@~ swapnumbers swappedhead swappedhead@~ textsquare th@~ "
 "theoremstyle thm@~ thmhead thmhead@~ thmheadnl? thmname thmnote thmnumber "},
{"appendix.sty",
 "",
 "",
 "@cha~ @fil~ @for~ @gte~ @ppe~ @ppr~ @pps~ @raw~ @red~ @res~ @sec~ addappheadtotoc appe~ c@~ "
 "cl@~ clear@~ ds@~ endappendices endsubappendices if@~ noappendicestocpagenum p@~ "
 "phantomsection pkgcls@~ reserved@~ restoreapp setthesection setthesubsection subappendices "
 "the@~ theH@~ "},
{"array.sty",
 "",
 "",
 "@@ar~ @@en~ @aco~ @add~ @amp~ @arg~ @arr~ @ars~ @cla~ @end~ @exp~ @fil~ @for~ @gte~ @let~ "
 "@mkp~ @pre~ @raw~ @sta~ @tab~ @tes~ @xar~ @xex~ @xhl~ @xta~ NC@~ ar@~ array arraybackslash "
 "backup@~ col@~ d@~ do@~ endarray endtabular endtabular* extrarowheight extratabsurround "
 "firsthline insert@~ l@~ lasthline multicolumn newcol@~ newcolumntype next pkgcls@~ prepnext@~ "
 "reserved@~ save@~ showcols tabular "},
{"authblk.sty",
 "",
 "",
 "@aff~ @aut~ @fil~ @for~ @gte~ @raw~ @sep~ AB@~ Affilfont Authand Authands Authfont Authsep "
 "affil affilsep author authorcr c@~ cl@~ ds@~ ifnewaffil maketitle p@~ pkgcls@~ reserved@~ "
 "theMaxaffil theaffil theauthors "},
{"babel.sty",
 "",
 "",
 "@@te~ @att~ @bib~ @cit~ @dec~ @fil~ @for~ @gte~ @ini~ @ker~ @let~ @new~ @nol~ @nop~ @not~ "
 "@pre~ @pro~ @raw~ @tes~ AddBabelHook AfterBabelLanguage BCPdata Babe~ DDJ@~ DJ "
 "DisableBabelHook EnableBabelHook EndBabelCommands IJ IfBabelLayout IfBabelSelectorTF LdfInit "
 "LocaleForEach OT1~ ProvidesLanguage SS StartBabelCommands T1~ TU-~ U@~ active@~ adddialect "
 "addto aliasshorthand allowhyphens atcatcode? babel@~ babelfont babeltags babe~ bbl@~ bibcite "
 "captionsnil crrtic@~ crttic@~ datenil ddj@~ declare@~ defineshorthand dj ds@~ endhyphenrules "
 "endotherlanguage endotherlanguage*? ensureascii eqcatcode? extrasnil? flq flqq foreign@~ "
 "foreignlanguage frq frqq getlocaleproperty glq glqq grq grqq guillemetleft guillemetright "
 "guillemotleft guillemotright guilsinglleft guilsinglright hyphenmins hyphenrules "
 "ifbabelshorthand iflanguage ij initiate@~ l@~ language@~ languageattribute languagename "
 "languageshorthands latinencoding latintext ldf@~ loadlocalcfg localecounter localedate "
 "localeid localeinfo localename? localenumeral lower@~ main@~ nil@~ nilhyphenmins? nocite "
 "noextrasnil? org@~ originalTeX otherlanguage otherlanguage* pkgcls@~ quotedblbase "
 "quotesinglbase reserved@~ save@~ select@~ selectlanguage set@~ setlocalecaption shorthandoff "
 "shorthandon substitutefontfamily system@~ textlatin textormath umlautelow umlauthigh umlautlow "
 "user@~ useshorthands xstring "},
{"balance.sty",
 "",
 "",
 "@@cl~ @@ut~ @BAc~ @BAd~ @BAl~ @fil~ @for~ @gte~ @raw~ balance if@~ nobalance oldvsize pkgcls@~ "
 "reserved@~ "},
{"bm.sty",
 "",
 "",
 "@fil~ @for~ @gte~ @raw~ @tem~ DeclareBoldMathCommand alpha@~ bm bm@~ bmdefine bmmax boldsymbol "
 "ds@~ group@~ heavymath heavysymbol hm hmmax ifin@~ mv@~ pkgcls@~ reserved@~ symboldletters "
 "symboldoperators symboldsymbols version@~ "},
{"booktabs.sty",
 "",
 "",
 "@@@c~ @@BL~ @@cm~ @BLT~ @BTe~ @BTf~ @BTn~ @BTr~ @abo~ @add~ @bel~ @cmi~ @fil~ @for~ @gte~ "
 "@las~ @let~ @raw~ @set~ @thi~ @xcm~ CT@~ aboverulesep abovetopsep addlinespace belowbottomsep "
 "belowrulesep bottomrule cmidrule cmidrulekern cmidrulesep cmidrulewidth defaultaddspace "
 "futurenonspacelet heavyrulewidth l@~ lightrulewidth midrule morecmidrules pkgcls@~ reserved@~ "
 "specialrule toprule "},
{"braket.sty",
 "",
 "",
 "@fil~ @for~ @let~ @raw~ Bra BraDoubleVert BraVert Braket Ket SavedDoubleVert? Set "
 "SetDoubleVert SetVert bra braket ket mid@~ midvert pkgcls@~ reserved@~ set "},
{"calc.sty",
 "",
 "",
 "@cal~ @fil~ @for~ @gte~ @raw~ @set~ addtocounter addtolength calc@~ depthof heightof maxof "
 "minof pkgcls@~ ratio? real? reserved@~ setcounter setlength settototalheight stepcounter "
 "totalheightof widthof "},
{"cancel.sty",
 "",
 "",
 "@can~ @fil~ @for~ @gte~ @min~ @raw~ CancelColor OriginalPictureCmds? bcancel canc@~ cancel "
 "cancelto canto@~ ds@~ pkgcls@~ reserved@~ xcancel "},
{"caption.sty",
 "caption3.sty keyval.sty ",
 "ltcaption.sty ",
 "@@cl~ @cap~ @cle~ @mak~ @nam~ @not~ @one~ @onl~ @pre~ @raw~ @sub~ @tem~ @xdb~ @xfl~ "
 "AfterCaptionPackage AtBeginCaption AtCaptionPackage AtCaptionSingleLineCheck AtEndCaption "
 "ContinuedFloat DeclareCaptionLabelSeparator@~ Decl~ ForEachCaptionSubType ForEachCaptionType "
 "IfCaptionOptionCheck KV@~ LTcaptype M@~ ORI@~ SetCaptionDefault SetCaptionFallback XKV@~ "
 "bothIfFirst bothIfSecond c@~ caption? caption@~ captionbox@~ captionof? capt~ centerfirst "
 "centerlast cl@~ clearcaptionsetup continuedfloat continuedfloat@~ ds@~ endcaptionblock "
 "endcaptiongroup endcaptiongroup* float@~ flushsubcaptionlistentries ifcaptionsetup@~ l@~ "
 "memcaptioninfo newfloat@~ nextfloat p@~ phantomcaption piccaptiontype pkgcls@~ "
 "setcaptionsubtype setcaptiontype sf@~ showcaptionsetup theContinuedFloat thecaption@~ "
 "thecontinuedfloat undefine@~ "},
{"cases.sty",
 "",
 "",
 "@@nu~ @fil~ @for~ @gte~ @lab~ @let~ @raw~ ds@~ endnumcases endsubeqnarray endsubequations "
 "endsubnumcases iftag@~ numc@~ numcases pkgcls@~ reserved@~ subeqnarray subequations "
 "subnumcases thesubequation "},
{"cite.sty",
 "",
 "",
 "@add~ @cit~ @com~ @ext~ @fil~ @for~ @gte~ @if@~ @is@~ @mak~ @new~ @noc~ @non~ @raw~ @res~ "
 "@saf~ @sor~ @tes~ @zer~ CiteMoveChars OverciteFont cite@~ citedash citeform citeleft citemid "
 "citemidpenalty citen citenum citeonline citeprepenalty citepunct citepunctpenalty citeright "
 "ds@~ nocite nocitecount? oc@~ pkgcls@~ reserved@~ "},
{"cleveref.sty",
 "",
 "",
 "@@@s~ @@cp~ @@cr~ @@se~ @cpa~ @cre~ @fil~ @for~ @gte~ @lab~ @let~ @mak~ @oth~ @pre~ @raw~ "
 "@set~ @tem~ @tok~ @xnt~ @ynt~ Cpageref Cpagerefrange Cref Cref@~ Crefformat Crefmultiformat "
 "Crefname Crefname@~ Crefrange Crefrange@~ Crefrangeformat Crefrangemultiformat appendix "
 "cpageref cpageref@~ cpagerefrange cref cref@~ crefalias creflastconjunction@~ "
 "creflastgroupconjunction@~ crefmiddleconjunction@~ crefmiddlegroupconjunction@~ crefname "
 "crefname@~ crefpairconjunction@~ crefpairgroupconjunction@~ crefrange crefrange@~ "
 "crefrangeconjunction@~ crefrangepostconjunction@~ crefrangepreconjunction@~ cref~ ds@~ "
 "extrasenglish? if@~ label? label@~ labelcpageref labelcref labelcref@~ labelcrefformat "
 "labelcrefmultiformat labelcrefrange@~ labelcrefrangeformat labelcrefrangemultiformat "
 "lcnamecref lcnamecrefs nameCref nameCrefs namecref namecrefs packagedate packageversion "
 "pkgcls@~ refstepcounter refstepcounter@~ reserved@~ "},
{"color.sty",
 "",
 "",
 "@@MP~ @@mp~ @dec~ @fil~ @for~ @gte~ @ker~ @pdf~ @pre~ @raw~ @tem~ @tex~ @und~ DefineNamedColor "
 "GPT@~ Gin@~ Ginclude@~ Gread@~ Grot@~ Gscale@~ KV@~ MPadjustdimen? MPfshowcommand? "
 "MPnumerator? MPreadjustdimen? MPreciprocaldeterminant? MPscratchCnt? MPscratchDim? "
 "MPspacechar? PDFMPformoffset? PDFcode? PSBeginProlog? PSBoundingBox? PSEndProlog? PSEof? "
 "PSExactBoundingBox? PSHiResBoundingBox? PSMetaPostSpecial? PSMetaPostSpecials? PSPage? PSclip? "
 "PSclosepath? PSconcat? PScurveto? PSdtransform? PSfill? PSfshow? PSgrestore? PSgsave? "
 "PSlineto? PSmoveto? PSnewpath? PSnfont? PSpop? PSrlineto? PSscale? PSsetcmykcolor? PSsetdash? "
 "PSsetgray? PSsetlinecap? PSsetlinejoin? PSsetlinewidth? PSsetmiterlimit? PSsetrgbcolor? "
 "PSshowpage? PSspecial? PSstroke? PStranslate? blackoutMPgraphic? c@~ checkMPpath? "
 "cleanupMPconcat? color color@~ colorbox convertMPtoPDF? current@~ currentMPboundingbox? "
 "currentPDFresources? default@~ define@~ defineMPtoPDFfallbacks? definecolor deleteMPgraphic? "
 "doMPadjustdimen? doMPconcat? doMPreadjustdimen? doMPreciprocal? docleanupMPargument? "
 "dododododoflushMPtext? dodododoflushMPtext? dododoflushMPtext? dodoflushMPtext? doflushMPtext? "
 "doflushsomeMPpath? dogMPa? dohandleMPfshow? dohandleMPpath? dohandleMPpathA? dohandleMPpathB? "
 "dohandleMPsequence? dohandleMPsequenceA? dohandleMPsequenceB? dohandleMPsequenceC? "
 "dopackageMPgraphic? dopdfclippedimage? dopdfimage? dopdfimages? doprocessMPtoPDFfile? "
 "doresetMPstack? ds@~ everyMPshowfont? everyMPtoPDFconversion? fcolorbox finishMPgraphic? "
 "finishMPpath? flushconcatMPpath? flushconcatMPsegment? flushnormalMPpath? "
 "flushnormalMPsegment? flushsomeMPpath? gMPa? gMPs? getMPPDFobject? getMPkeyword? hand~ ifGPT@~ "
 "ifGin@~ ifcolors@~ ifdone? ignoreMPspecials? installMPSkeywordN? installMPSkeywordP? "
 "installMPSshortcutN? installMPSshortcutP? keepMPspecials? lastMPmoveX? lastMPmoveY? "
 "lastPDFMPobject? letMPargument? letterpercent? main@~ makeMPintoPDFobject? mathcolor "
 "mathcolordate mathcolorversion mptopdfstoredatcode? no@~ noMPtranslate? nofMParguments? "
 "nofMPsegments? nopagecolor normalcolor obeyMPspecials? octalMPcharacter? pagecolor "
 "pdfclippedimage? pdfform? pdfimage? pdfimages? pdflastform? pdfrefform? pkgcls@~ "
 "presetMPconcat? presetMPscale? processMPpath? processMPtoPDFfile? reserved@~ reset@~ "
 "resetMPstack? scratchbox? scratchcounter? scratchdimen? set@~ setMPPDFobject? setMPargument? "
 "setMPextensions? setMPfshowfont? setMPkeyword? setMPsequence? setMPspecials? "
 "startMPconversion? startMPresources? startMPscanning? stopMPresources? textcolor "
 "twodigitMPoutput? unprotect? "},
{"colortbl.sty",
 "array.sty color.sty ",
 "",
 "@@MP~ @@en~ @@if~ @@mp~ @amp~ @arg~ @arr~ @cla~ @cli~ @exp~ @ifx~ @ish~ @mkp~ @nor~ @raw~ "
 "@row~ @tab~ @xex~ @xta~ CT@~ GPT@~ Gin@~ KV@~ MPadjustdimen? MPfshowcommand? MPnumerator? "
 "MPreadjustdimen? MPreciprocaldeterminant? MPscratchCnt? MPscratchDim? MPspacechar? "
 "PDFMPformoffset? PDFcode? PSBeginProlog? PSBoundingBox? PSEndProlog? PSEof? "
 "PSExactBoundingBox? PSHiResBoundingBox? PSMetaPostSpecial? PSMetaPostSpecials? PSPage? PSclip? "
 "PSclosepath? PSconcat? PScurveto? PSdtransform? PSfill? PSfshow? PSgrestore? PSgsave? "
 "PSlineto? PSmoveto? PSnewpath? PSnfont? PSpop? PSrlineto? PSscale? PSsetcmykcolor? PSsetdash? "
 "PSsetgray? PSsetlinecap? PSsetlinejoin? PSsetlinewidth? PSsetmiterlimit? PSsetrgbcolor? "
 "PSshowpage? PSspecial? PSstroke? PStranslate? arrayrulecolor blackoutMPgraphic? c@~ cellcolor "
 "checkMPpath? cleanupMPconcat? convertMPtoPDF? currentMPboundingbox? currentPDFresources? "
 "default@~ defineMPtoPDFfallbacks? deleteMPgraphic? do@~ doMPadjustdimen? doMPconcat? "
 "doMPreadjustdimen? doMPreciprocal? docleanupMPargument? dododododoflushMPtext? "
 "dodododoflushMPtext? dododoflushMPtext? dodoflushMPtext? doflushMPtext? doflushsomeMPpath? "
 "dogMPa? dohandleMPfshow? dohandleMPpath? dohandleMPpathA? dohandleMPpathB? dohandleMPsequence? "
 "dohandleMPsequenceA? dohandleMPsequenceB? dohandleMPsequenceC? dopackageMPgraphic? "
 "dopdfclippedimage? dopdfimage? dopdfimages? doprocessMPtoPDFfile? doresetMPstack? "
 "doublerulesepcolor ds@~ everyMPshowfont? everyMPtoPDFconversion? everycr finishMPgraphic? "
 "finishMPpath? flushconcatMPpath? flushconcatMPsegment? flushnormalMPpath? "
 "flushnormalMPsegment? flushsomeMPpath? gMPa? gMPs? getMPPDFobject? getMPkeyword? hand~ "
 "hiderowcolors hline ifdone? ignoreMPspecials? installMPSkeywordN? installMPSkeywordP? "
 "installMPSshortcutN? installMPSshortcutP? keepMPspecials? lastMPmoveX? lastMPmoveY? "
 "lastPDFMPobject? letMPargument? letterpercent? makeMPintoPDFobject? minrowclearance "
 "mptopdfstoredatcode? noMPtranslate? nofMParguments? nofMPsegments? obeyMPspecials? "
 "octalMPcharacter? pdfclippedimage? pdfform? pdfimage? pdfimages? pdflastform? pdfrefform? "
 "presetMPconcat? presetMPscale? processMPpath? processMPtoPDFfile? resetMPstack? rowc@~ "
 "rowcolor rowcolors rownum scratchbox? scratchcounter? scratchdimen? setMPPDFobject? "
 "setMPargument? setMPextensions? setMPfshowfont? setMPkeyword? setMPsequence? setMPspecials? "
 "showrowcolors startMPconversion? startMPresources? startMPscanning? stopMPresources? therownum "
 "twodigitMPoutput? unprotect? "},
{"commath.sty",
 "amsbsy.sty amsgen.sty amsmath.sty amsopn.sty amstext.sty ifthen.sty ",
 "",
 "@raw~ DOTSB? DOTSI? DOTSX? Dif OMX/~ SK@~ abs appref assref binrel@~ cbr colref defnref del "
 "dif dmd dod dpd ds@~ enVert envert eval exref figref fullfunction intcc intco intoc intoo "
 "lemref md norm od ordinarycolon pd propref remref sVert sbr secref set split@~ thmref tmd tod "
 "tpd "},
{"comment.sty",
 "",
 "",
 "@fil~ @for~ @let~ @raw~ AftercommentComment CloseAndInputCutFile CommentCutFile CommentEndDef "
 "CommentStream DefaultCutFileName EndOfComment FinalizeCutFile PrepareCutFile ProcessComment "
 "ProcessCommentLine ProcessCutFile SetUpCutFile ThisComment WriteCommentLine comment csarg "
 "excludecomment generalcomment includecomment latexename latexname leveledcomment makeinnocent "
 "pkgcls@~ processcomment reserved@~ specialcomment xComment "},
{"csquotes.sty",
 "etoolbox.sty keyval.sty ",
 "",
 "@del~ @dis~ @ena~ @fre~ @gob~ @ifq~ @nol~ @par~ @quo~ @raw~ @set~ @tem~ @ver~ "
 "BlockquoteDisable DeclareAutoPunct DeclarePlainStyle DeclareQuoteAlias DeclareQuoteGlyph "
 "DeclareQuoteOption DeclareQuoteStyle DeleteQuotes DisableQuotes EnableQuotes "
 "ExecuteQuoteOptions KV@~ MakeAutoQuote MakeBlockQuote MakeForeignBlockQuote MakeForeignQuote "
 "MakeHybridBlockQuote MakeHyphenBlockQuote MakeHyphenQuote MakeInnerQuote MakeOuterQuote "
 "SetBlockEnvironment SetBlockThreshold SetCiteCommand VerbatimQuotes blockcquote blockquote "
 "blockquote@~ blx@~ closeautoquote closeinnerquote csq@~ csqBQ csqBQbeg csqBQend csqBQsep csqQQ "
 "displaycquote displayquote ds@~ enddisplaycquote enddisplayquote endforeigndisplaycquote "
 "endforeigndisplayquote endhyphendisplaycquote endhyphendisplayquote enquote etb@~ fixligatures "
 "foreignblockcquote foreignblockquote foreigndisplaycquote foreigndisplayquote foreignquote "
 "foreigntextcquote foreigntextquote hybridblockcquote hybridblockquote hyphenblockcquote "
 "hyphenblockquote hyphendisplaycquote hyphendisplayquote hyphenquote hyphentextcquote "
 "hyphentextquote ifblockquote ifcsdisplay ifpunct ifpunctmark ifterm iftextpunct "
 "iftextpunctmark iftextterm initfrenchquotes initiquote initoquote mkbegdispquote mkblockquote "
 "mkccitation mkcitation mkenddispquote mkfrenchclosequote mkfrenchopenquote mktextdel mktextelp "
 "mktextelpins mktextins mktextinselp mktextmod mktextquote openautoquote openinnerquote "
 "setquotestyle textciquote textcoquote textcquote textdel textelp textins textmiquote "
 "textmoquote textoiquote textooquote textquote unspace "},
{"dcolumn.sty",
 "array.sty ",
 "",
 "@@en~ @amp~ @arg~ @arr~ @cla~ @exp~ @raw~ @tab~ @xex~ @xta~ DC@~ NC@~ do@~ l@~ "},
{"empheq.sty",
 "amsbsy.sty amsgen.sty amsmath.sty amsopn.sty amstext.sty calc.sty keyval.sty mathtools.sty "
 "mhsetup.sty ",
 "epstopdf-base.sty graphics.sty graphicx.sty trig.sty ",
 "@@MP~ @@mp~ @Pac~ @clx~ @coe~ @iv~ @ker~ @lxx~ @mmm~ @pdf~ @raw~ AmSequation*? AmSequation? "
 "Approxcolon? CalculateCos? CalculateSin? CalculateTan? Colonapprox? Colondash? Coloneq? "
 "Coloneqq? Colonsim? DOTSB? DOTSI? DOTSX? Dashcolon? DeclareGraphicsExtensions? "
 "DeclareGraphicsRule? DeclareLeftDelimiter DeclareRightDelimiter ETE@~ EmphEqMainEnv "
 "EmphEqdelimiterfactor EmphEqdelimitershortfall EmphEqdisplaydepth EmphEqdisplayheight "
 "EmphEqdisplaywidth EmphEqtagwidth Eqcolon? Eqqcolon? GPT@~ Gin@~ Ginclude@~ Gread@~ Grot@~ "
 "Gscale@~ Hy@~ KV@~ MPadjustdimen? MPfshowcommand? MPnumerator? MPreadjustdimen? "
 "MPreciprocaldeterminant? MPscratchCnt? MPscratchDim? MPspacechar? MTmultlined OMX/~ "
 "PDFMPformoffset? PDFcode? PSBeginProlog? PSBoundingBox? PSEndProlog? PSEof? "
 "PSExactBoundingBox? PSHiResBoundingBox? PSMetaPostSpecial? PSMetaPostSpecials? PSPage? PSclip? "
 "PSclosepath? PSconcat? PScurveto? PSdtransform? PSfill? PSfshow? PSgrestore? PSgsave? "
 "PSlineto? PSmoveto? PSnewpath? PSnfont? PSpop? PSrlineto? PSscale? PSsetcmykcolor? PSsetdash? "
 "PSsetgray? PSsetlinecap? PSsetlinejoin? PSsetlinewidth? PSsetmiterlimit? PSsetrgbcolor? "
 "PSshowpage? PSspecial? PSstroke? PStranslate? SK@~ Simcolon? TG@~ TMP@~ UseCos? UseSin? "
 "UseTan? approxcolon? bigtimes? binrel@~ blackoutMPgraphic? c@~ checkMPpath? cleanupMPconcat? "
 "colonapprox? colondash? coloneq? coloneqq? colonsim? color@~ convertMPtoPDF? current@~ "
 "currentMPboundingbox? currentPDFresources? dashcolon? dblcolon? define@~ "
 "defineMPtoPDFfallbacks? deleteMPgraphic? doMPadjustdimen? doMPconcat? doMPreadjustdimen? "
 "doMPreciprocal? docleanupMPargument? dododododoflushMPtext? dodododoflushMPtext? "
 "dododoflushMPtext? dodoflushMPtext? doflushMPtext? doflushsomeMPpath? dogMPa? dohandleMPfshow? "
 "dohandleMPpath? dohandleMPpathA? dohandleMPpathB? dohandleMPsequence? dohandleMPsequenceA? "
 "dohandleMPsequenceB? dohandleMPsequenceC? dopackageMPgraphic? dopdfclippedimage? dopdfimage? "
 "dopdfimages? doprocessMPtoPDFfile? doresetMPstack? ds@~ empheq empheqset emph~ "
 "endAmSequation*? endAmSequation? endEmphEqMainEnv endMTmultlined endempheq epstopdf@~ "
 "epstopdfDeclareGraphicsRule? epstopdfcall? epstopdfsetup? eqcolon? eqqcolon? everyMPshowfont? "
 "everyMPtoPDFconversion? finishMPgraphic? finishMPpath? flushconcatMPpath? "
 "flushconcatMPsegment? flushnormalMPpath? flushnormalMPsegment? flushsomeMPpath? g@~ gMPa? "
 "gMPs? getMPPDFobject? getMPkeyword? graphicspath? hand~ ifETE@~ ifGPT@~ ifGin@~ ifGread@~ "
 "ifdone? ignoreMPspecials? includegraphics? installMPSkeywordN? installMPSkeywordP? "
 "installMPSshortcutN? installMPSshortcutP? keepMPspecials? l@~ lastMPmoveX? lastMPmoveY? "
 "lastPDFMPobject? letMPargument? letterpercent? main@~ makeMPintoPDFobject? "
 "mptopdfstoredatcode? ndownarrow? nin@~ no@~ noMPtranslate? noPT? nofMParguments? "
 "nofMPsegments? nuparrow? obeyMPspecials? octalMPcharacter? pdf@~ pdfclippedimage? pdfform? "
 "pdfimage? pdfimages? pdflastform? pdfrefform? pkgcls@~ presetMPconcat? presetMPscale? "
 "processMPpath? processMPtoPDFfile? ratio? real? reflectbox? reset@~ resetMPstack? resizebox? "
 "rotatebox? scalebox? scratchbox? scratchcounter? scratchdimen? set@~ setMPPDFobject? "
 "setMPargument? setMPextensions? setMPfshowfont? setMPkeyword? setMPsequence? setMPspecials? "
 "simcolon? split@~ startMPconversion? startMPresources? startMPscanning? stopMPresources? two@~ "
 "twodigitMPoutput? unprotect? z@~ "},
{"enumerate.sty",
 "",
 "",
 "@@en~ @enG~ @enL~ @enO~ @enQ~ @enS~ @enh~ @enl~ @enu~ @fil~ @for~ @gte~ @raw~ enumerate "
 "pkgcls@~ reserved@~ "},
{"enumitem.sty",
 "",
 "",
 "@fil~ @for~ @gte~ @let~ @raw~ @tem~ @too~ AddEnumerateCounter DrawEnumitemLabel "
 "SetEnumerateShortLabel SetEnumitemKey SetEnumitemSize SetEnumitemValue SetLabelAlign c@~ "
 "description ds@~ enddescription endenumerate enditemize enit@~ enitdp@~ enitkv@~ enumerate "
 "itemize labelindent newlist pkgcls@~ renewlist reserved@~ restartlist setdescription "
 "setdisplayed setenumerate setitemize setlist setlistdepth trivlist "},
{"environ.sty",
 "trimspaces.sty ",
 "",
 "@env~ @fil~ @for~ @gte~ @raw~ Addto@~ Collect@~ NewEnviron Push@~ RenewEnviron addto@~ "
 "collect@~ env@~ environbodyname environfinalcode longdef@~ pkgcls@~ push@~ reserved@~ trim@~ "},
{"epsfig.sty",
 "graphics.sty graphicx.sty keyval.sty trig.sty ",
 "epstopdf-base.sty ",
 "@@MP~ @@mp~ @Pac~ @raw~ ETE@~ GPT@~ Gin@~ KV@~ MPadjustdimen? MPfshowcommand? MPnumerator? "
 "MPreadjustdimen? MPreciprocaldeterminant? MPscratchCnt? MPscratchDim? MPspacechar? "
 "PDFMPformoffset? PDFcode? PSBeginProlog? PSBoundingBox? PSEndProlog? PSEof? "
 "PSExactBoundingBox? PSHiResBoundingBox? PSMetaPostSpecial? PSMetaPostSpecials? PSPage? PSclip? "
 "PSclosepath? PSconcat? PScurveto? PSdtransform? PSfill? PSfshow? PSgrestore? PSgsave? "
 "PSlineto? PSmoveto? PSnewpath? PSnfont? PSpop? PSrlineto? PSscale? PSsetcmykcolor? PSsetdash? "
 "PSsetgray? PSsetlinecap? PSsetlinejoin? PSsetlinewidth? PSsetmiterlimit? PSsetrgbcolor? "
 "PSshowpage? PSspecial? PSstroke? PStranslate? TMP@~ blackoutMPgraphic? checkMPpath? "
 "cleanupMPconcat? convertMPtoPDF? currentMPboundingbox? currentPDFresources? "
 "defineMPtoPDFfallbacks? deleteMPgraphic? doMPadjustdimen? doMPconcat? doMPreadjustdimen? "
 "doMPreciprocal? docleanupMPargument? dododododoflushMPtext? dodododoflushMPtext? "
 "dododoflushMPtext? dodoflushMPtext? doflushMPtext? doflushsomeMPpath? dogMPa? dohandleMPfshow? "
 "dohandleMPpath? dohandleMPpathA? dohandleMPpathB? dohandleMPsequence? dohandleMPsequenceA? "
 "dohandleMPsequenceB? dohandleMPsequenceC? dopackageMPgraphic? dopdfclippedimage? dopdfimage? "
 "dopdfimages? doprocessMPtoPDFfile? doresetMPstack? ds@~ epsf@~ epsfbox epsfclipoff epsfclipon "
 "epsffile epsfig epsfsize epsfverbosefalse epsfverbosetrue epsfxsize epsfysize epstopdf@~ "
 "epstopdfDeclareGraphicsRule? epstopdfcall? epstopdfsetup? everyMPshowfont? "
 "everyMPtoPDFconversion? finishMPgraphic? finishMPpath? flushconcatMPpath? "
 "flushconcatMPsegment? flushnormalMPpath? flushnormalMPsegment? flushsomeMPpath? gMPa? gMPs? "
 "getMPPDFobject? getMPkeyword? hand~ ifETE@~ ifdone? ignoreMPspecials? installMPSkeywordN? "
 "installMPSkeywordP? installMPSshortcutN? installMPSshortcutP? keepMPspecials? l@~ lastMPmoveX? "
 "lastMPmoveY? lastPDFMPobject? letMPargument? letterpercent? makeMPintoPDFobject? "
 "mptopdfstoredatcode? noMPtranslate? nofMParguments? nofMPsegments? obeyMPspecials? "
 "octalMPcharacter? pdf@~ pdfclippedimage? pdfform? pdfimage? pdfimages? pdflastform? "
 "pdfrefform? pkgcls@~ presetMPconcat? presetMPscale? processMPpath? processMPtoPDFfile? psdraft "
 "psfig psfigdriver psfull psnoisy pssilent resetMPstack? scratchbox? scratchcounter? "
 "scratchdimen? setMPPDFobject? setMPargument? setMPextensions? setMPfshowfont? setMPkeyword? "
 "setMPsequence? setMPspecials? startMPconversion? startMPresources? startMPscanning? "
 "stopMPresources? twodigitMPoutput? unprotect? "},
{"epstopdf.sty",
 "epstopdf-base.sty grfext.sty iftex.sty infwarerr.sty keyval.sty kvdefinekeys.sty kvoptions.sty "
 "kvsetkeys.sty ltxcmds.sty pdftexcmds.sty ",
 "",
 "@Cla~ @Pac~ @raw~ AddToKeyvalOption AppendGraphicsExtensions DeclareBoolOption "
 "DeclareComplementaryOption DeclareDefaultOption DeclareLocalOptions DeclareStringOption "
 "DeclareVoidOption DisableKeyvalOption ETE@~ InfWarErr@~ KV@~ KVD@~ KVO@~ KVOdyn@~ KVS@~ "
 "LTXcmds@~ PrependGraphicsExtensions PrintGraphicsExtensions ProcessKeyvalOptions "
 "ProcessLocalKeyvalOptions RemoveGraphicsExtensions SetupKeyvalOptions TMP@~ comma@~ ds@~ "
 "epstopdfsetup grfext@~ ifKVOdyn@~ ifkv@~ kv@~ kvsetkeys kvsetkeys@~ kvsetknownkeys "
 "kvsetknownkeys@~ l@~ ltx@~ pdf@~ pdftexcmds@~ pkgcls@~ "},
{"eso-pic.sty",
 "color.sty keyval.sty xcolor.sty ",
 "",
 "@@MP~ @@mp~ @raw~ @tem~ AddToShipoutPicture AddToShipoutPictureBG AddToShipoutPictureFG "
 "AtPageCenter AtPageLowerLeft AtPageUpperLeft AtStockCenter AtStockLowerLeft AtStockUpperLeft "
 "AtTextCenter AtTextLowerLeft AtTextUpperLeft ClearShipoutPicture ClearShipoutPictureBG "
 "ClearShipoutPictureFG ESO@~ GPT@~ Gin@~ KV@~ LenToUnit MPadjustdimen? MPfshowcommand? "
 "MPnumerator? MPreadjustdimen? MPreciprocaldeterminant? MPscratchCnt? MPscratchDim? "
 "MPspacechar? PDFMPformoffset? PDFcode? PSBeginProlog? PSBoundingBox? PSEndProlog? PSEof? "
 "PSExactBoundingBox? PSHiResBoundingBox? PSMetaPostSpecial? PSMetaPostSpecials? PSPage? PSclip? "
 "PSclosepath? PSconcat? PScurveto? PSdtransform? PSfill? PSfshow? PSgrestore? PSgsave? "
 "PSlineto? PSmoveto? PSnewpath? PSnfont? PSpop? PSrlineto? PSscale? PSsetcmykcolor? PSsetdash? "
 "PSsetgray? PSsetlinecap? PSsetlinejoin? PSsetlinewidth? PSsetmiterlimit? PSsetrgbcolor? "
 "PSshowpage? PSspecial? PSstroke? PStranslate? ProcessOptionsWithKV XC@~ blackoutMPgraphic? "
 "checkMPpath? cleanupMPconcat? convertMPtoPDF? currentMPboundingbox? currentPDFresources? "
 "default@~ defineMPtoPDFfallbacks? deleteMPgraphic? doMPadjustdimen? doMPconcat? "
 "doMPreadjustdimen? doMPreciprocal? docleanupMPargument? dododododoflushMPtext? "
 "dodododoflushMPtext? dododoflushMPtext? dodoflushMPtext? doflushMPtext? doflushsomeMPpath? "
 "dogMPa? dohandleMPfshow? dohandleMPpath? dohandleMPpathA? dohandleMPpathB? dohandleMPsequence? "
 "dohandleMPsequenceA? dohandleMPsequenceB? dohandleMPsequenceC? dopackageMPgraphic? "
 "dopdfclippedimage? dopdfimage? dopdfimages? doprocessMPtoPDFfile? doresetMPstack? ds@~ "
 "everyMPshowfont? everyMPtoPDFconversion? filename@~ finishMPgraphic? finishMPpath? "
 "flushconcatMPpath? flushconcatMPsegment? flushnormalMPpath? flushnormalMPsegment? "
 "flushsomeMPpath? gMPa? gMPs? getMPPDFobject? getMPkeyword? gridSetup hand~ ifdone? "
 "ignoreMPspecials? installMPSkeywordN? installMPSkeywordP? installMPSshortcutN? "
 "installMPSshortcutP? keepMPspecials? l@~ lastMPmoveX? lastMPmoveY? lastPDFMPobject? "
 "letMPargument? letterpercent? makeMPintoPDFobject? mptopdfstoredatcode? noMPtranslate? "
 "nofMParguments? nofMPsegments? obeyMPspecials? octalMPcharacter? pdfclippedimage? pdfform? "
 "pdfimage? pdfimages? pdflastform? pdfrefform? presetMPconcat? presetMPscale? processMPpath? "
 "processMPtoPDFfile? resetMPstack? scratchbox? scratchcounter? scratchdimen? setMPPDFobject? "
 "setMPargument? setMPextensions? setMPfshowfont? setMPkeyword? setMPsequence? setMPspecials? "
 "startMPconversion? startMPresources? startMPscanning? stopMPresources? twodigitMPoutput? "
 "unprotect? xcolorcmd? "},
{"etoolbox.sty",
 "",
 "etex.sty ",
 "@dec~ @fil~ @for~ @gte~ @pre~ @raw~ AfterEndDocument AfterEndPreamble AfterPreamble "
 "AtEndPreamble DeclareListParser appto apptocmd boolfalse booltrue csappto csdef csdimdef "
 "csdimgdef cseappto csedef csepreto csexpandonce csgappto csgdef csgluedef csgluegdef csgpreto "
 "csgundef cslet csletcs csmeaning csmudef csmugdef csnumdef csnumgdef cspreto csshow csundef "
 "csuse csxappto csxdef csxpreto defcounter deflength dimdef dimgdef do docsvlist dolistcsloop "
 "dolistloop eappto epreto etb@~ expandonce forcsvlist forlistcsloop forlistloop gappto gluedef "
 "gluegdef gpreto gundef ifblank ifbool ifboolexpe ifboolexpr ifcscounter ifcsdef ifcsdimen "
 "ifcsempty ifcsequal ifcslength ifcsltxprotect ifcsmacro ifcsparam ifcsprefix ifcsprotected "
 "ifcsstrequal ifcsstring ifcsundef ifcsvoid ifdef ifdefvoid ifde~ ifdimcomp ifdimequal "
 "ifdimgreater ifdimless ifinlist ifinlistcs ifltxcounter ifnumcomp ifnumequal ifnumgreater "
 "ifnumless ifnumodd ifpatchable ifrmnum ifstrempty ifstrequal iftoggle ifundef l@~ letcs "
 "listadd listbreak listcsadd listcseadd listcsgadd listcsgremove listcsremove listcsxadd "
 "listeadd listgadd listgremove listremove listxadd mudef mugdef newbool newrobustcmd newtoggle "
 "notblank notbool nottoggle numdef numgdef patchcmd pkgcls@~ preto pretocmd protected@~ "
 "protecting providebool providerobustcmd providetoggle renewrobustcmd reserved@~ rmntonum "
 "robustify setbool settoggle togglefalse toggletrue tracingpatches undef unlessboolexpr "
 "whileboolexpr xappto xifinlist xifinlistcs xpreto "},
{"eucal.sty",
 "",
 "",
 "@fil~ @for~ @gte~ @let~ @raw~ CMcal EuScript U/~ alpha@~ ds@~ mathcal mv@~ pkgcls@~ reserved@~ "
 "version@~ "},
{"fancyhdr.sty",
 "",
 "",
 "@fil~ @for~ @gte~ @mak~ @raw~ cfoot chead ds@~ f@~ fancycenter fancyfoot fancyfootinit "
 "fancyfootoffset fancyhead fancyheadinit fancyheadoffset fancyhf fancyhfinit fancyhfoffset "
 "fancypagestyle fancyplain footrule footruleskip footrulewidth headrule headruleskip "
 "headrulewidth headwidth if@~ ifbotfloat iff@~ iffloatpage iffootnote iftopfloat latex@~ lfoot "
 "lhead pkgcls@~ plainfootrulewidth plainheadrulewidth ps@~ reserved@~ rfoot rhead sectionmark "
 "subsectionmark temp@~ tmpf@~ "},
{"fancyvrb.sty",
 "keyval.sty ",
 "",
 "@Cus~ @raw~ @tem~ BUseVerbatim BVerbatim BVerbatim* BVerbatimInput CustomVerbatimCommand "
 "CustomVerbatimEnvironment DefineShortVerb DefineVerbatimEnvironment FV@~ FVB@~ FVC@~ FVE@~ "
 "Fanc~ KV@~ LUseVerbatim LVerbatim LVerbatim* LVerbatimInput RecustomVerbatimCommand "
 "RecustomVerbatimEnvironment SaveGVerb SaveMVerb SaveVerb SaveVerbatim SaveVerbatim* "
 "UndefineShortVerb UseMVerb UseVerb UseVerbatim V@~ Verb Verbatim Verbatim* VerbatimEnvironment "
 "VerbatimFootnotes VerbatimInput VerbatimOut VerbatimOut* c@~ cl@~ define@~ ds@~ endBVerbatim "
 "endBVerbatim* endLVerbatim endLVerbatim* endSaveVerbatim endSaveVerbatim* endVerbatim "
 "endVerbatim* endVerbatimOut endVerbatimOut* fancyvrb@~ filedate fileversion fvset if@~ myFont "
 "p@~ pUseMVerb theFancyVerbLine "},
{"float.sty",
 "",
 "",
 "@fil~ @flo~ @for~ @gte~ @raw~ @xfl~ c@~ caption cl@~ float@~ floatc@~ floatevery floatname "
 "floatplacement floatstyle fs@~ listof newfloat p@~ pkgcls@~ reserved@~ restylefloat thefloat@~ "},
{"fontenc.sty",
 "@fontenc.sty ",
 "",
 "@fil~ @fon~ @for~ @gte~ @ifl~ @let~ @raw~ baselinestretch f@~ pkgcls@~ reserved@~ update@~ "},
{"footmisc.sty",
 "",
 "perpage.sty ",
 "@@dv~ @adv~ @dia~ @fil~ @fns~ @foo~ @for~ @gte~ @if@~ @ker~ @mak~ @out~ @raw~ @tem~ @xmp~ "
 "DefineFNsymbols DefineFNsymbolsTM FN@~ ds@~ footnotelayout footnotemargin hangfootparindent "
 "hangfootparskip ifFN@~ l@~ mpfootnotemark pkgcls@~ protected@~ reserved@~ setfnsymbol "},
{"framed.sty",
 "",
 "",
 "@fil~ @for~ @gte~ @raw~ CustomFBox FirstFrameCommand FrameCommand FrameHeightAdjust "
 "FrameRestore FrameRule FrameSep LastFrameCommand MakeFramed MidFrameCommand OpenFBox "
 "OuterFrameSep TF@~ TitleBarFrame endMakeFramed endframed endleftbar endoframed endshaded "
 "endshaded* endsnugshade endsnugshade* endtitled-~ fb@~ framed leftbar oframed pkgcls@~ "
 "reserved@~ shaded shaded* snugshade snugshade* titled-~ zero@~ "},
{"fullpage.sty",
 "",
 "",
 "@fil~ @for~ @gte~ @let~ @raw~ FP@~ ds@~ ifFP@~ pkgcls@~ reserved@~ "},
{"geometry.sty",
 "iftex.sty ifvtex.sty keyval.sty ",
 "atbegshi.sty ",
 "@Pro~ @pre~ @raw~ @tem~ Gm@~ KV@~ ProcessOptionsKV addtolist c@~ ds@~ geometry if@~ ifGm@~ "
 "ifvtexdvi ifvtexgex ifvtexhtml ifvtexpdf ifvtexps l@~ loadgeometry newgeometry restoregeometry "
 "savegeometry vb@~ "},
{"graphics.sty",
 "trig.sty ",
 "epstopdf-base.sty ",
 "@@MP~ @@mp~ @Pac~ @clx~ @coe~ @fil~ @for~ @gte~ @iv~ @ker~ @lxx~ @mmm~ @pdf~ @raw~ @tem~ "
 "CalculateCos CalculateSin CalculateTan DeclareGraphicsExtensions DeclareGraphicsRule ETE@~ "
 "GPT@~ Gin@~ Ginclude@~ Gread@~ Grot@~ Gscale@~ KV@~ MPadjustdimen? MPfshowcommand? "
 "MPnumerator? MPreadjustdimen? MPreciprocaldeterminant? MPscratchCnt? MPscratchDim? "
 "MPspacechar? PDFMPformoffset? PDFcode? PSBeginProlog? PSBoundingBox? PSEndProlog? PSEof? "
 "PSExactBoundingBox? PSHiResBoundingBox? PSMetaPostSpecial? PSMetaPostSpecials? PSPage? PSclip? "
 "PSclosepath? PSconcat? PScurveto? PSdtransform? PSfill? PSfshow? PSgrestore? PSgsave? "
 "PSlineto? PSmoveto? PSnewpath? PSnfont? PSpop? PSrlineto? PSscale? PSsetcmykcolor? PSsetdash? "
 "PSsetgray? PSsetlinecap? PSsetlinejoin? PSsetlinewidth? PSsetmiterlimit? PSsetrgbcolor? "
 "PSshowpage? PSspecial? PSstroke? PStranslate? TG@~ TMP@~ UseCos UseSin UseTan "
 "blackoutMPgraphic? c@~ checkMPpath? cleanupMPconcat? color@~ convertMPtoPDF? current@~ "
 "currentMPboundingbox? currentPDFresources? define@~ defineMPtoPDFfallbacks? deleteMPgraphic? "
 "doMPadjustdimen? doMPconcat? doMPreadjustdimen? doMPreciprocal? docleanupMPargument? "
 "dododododoflushMPtext? dodododoflushMPtext? dododoflushMPtext? dodoflushMPtext? doflushMPtext? "
 "doflushsomeMPpath? dogMPa? dohandleMPfshow? dohandleMPpath? dohandleMPpathA? dohandleMPpathB? "
 "dohandleMPsequence? dohandleMPsequenceA? dohandleMPsequenceB? dohandleMPsequenceC? "
 "dopackageMPgraphic? dopdfclippedimage? dopdfimage? dopdfimages? doprocessMPtoPDFfile? "
 "doresetMPstack? ds@~ epstopdf@~ epstopdfDeclareGraphicsRule? epstopdfcall? epstopdfsetup? "
 "everyMPshowfont? everyMPtoPDFconversion? finishMPgraphic? finishMPpath? flushconcatMPpath? "
 "flushconcatMPsegment? flushnormalMPpath? flushnormalMPsegment? flushsomeMPpath? gMPa? gMPs? "
 "getMPPDFobject? getMPkeyword? graphicspath hand~ ifETE@~ ifGPT@~ ifGin@~ ifGread@~ ifdone? "
 "ignoreMPspecials? includegraphics installMPSkeywordN? installMPSkeywordP? installMPSshortcutN? "
 "installMPSshortcutP? keepMPspecials? l@~ lastMPmoveX? lastMPmoveY? lastPDFMPobject? "
 "letMPargument? letterpercent? main@~ makeMPintoPDFobject? mptopdfstoredatcode? nin@~ no@~ "
 "noMPtranslate? noPT nofMParguments? nofMPsegments? obeyMPspecials? octalMPcharacter? pdf@~ "
 "pdfclippedimage? pdfform? pdfimage? pdfimages? pdflastform? pdfrefform? pkgcls@~ "
 "presetMPconcat? presetMPscale? processMPpath? processMPtoPDFfile? reflectbox reserved@~ "
 "reset@~ resetMPstack? resizebox rotatebox scalebox scratchbox? scratchcounter? scratchdimen? "
 "set@~ setMPPDFobject? setMPargument? setMPextensions? setMPfshowfont? setMPkeyword? "
 "setMPsequence? setMPspecials? startMPconversion? startMPresources? startMPscanning? "
 "stopMPresources? two@~ twodigitMPoutput? unprotect? z@~ "},
{"graphicx.sty",
 "graphics.sty keyval.sty trig.sty ",
 "epstopdf-base.sty ",
 "@@MP~ @@mp~ @Pac~ @raw~ ETE@~ GPT@~ Gin@~ Gread@~ Grot@~ KV@~ MPadjustdimen? MPfshowcommand? "
 "MPnumerator? MPreadjustdimen? MPreciprocaldeterminant? MPscratchCnt? MPscratchDim? "
 "MPspacechar? PDFMPformoffset? PDFcode? PSBeginProlog? PSBoundingBox? PSEndProlog? PSEof? "
 "PSExactBoundingBox? PSHiResBoundingBox? PSMetaPostSpecial? PSMetaPostSpecials? PSPage? PSclip? "
 "PSclosepath? PSconcat? PScurveto? PSdtransform? PSfill? PSfshow? PSgrestore? PSgsave? "
 "PSlineto? PSmoveto? PSnewpath? PSnfont? PSpop? PSrlineto? PSscale? PSsetcmykcolor? PSsetdash? "
 "PSsetgray? PSsetlinecap? PSsetlinejoin? PSsetlinewidth? PSsetmiterlimit? PSsetrgbcolor? "
 "PSshowpage? PSspecial? PSstroke? PStranslate? TMP@~ blackoutMPgraphic? checkMPpath? "
 "cleanupMPconcat? convertMPtoPDF? currentMPboundingbox? currentPDFresources? "
 "defineMPtoPDFfallbacks? deleteMPgraphic? doMPadjustdimen? doMPconcat? doMPreadjustdimen? "
 "doMPreciprocal? docleanupMPargument? dododododoflushMPtext? dodododoflushMPtext? "
 "dododoflushMPtext? dodoflushMPtext? doflushMPtext? doflushsomeMPpath? dogMPa? dohandleMPfshow? "
 "dohandleMPpath? dohandleMPpathA? dohandleMPpathB? dohandleMPsequence? dohandleMPsequenceA? "
 "dohandleMPsequenceB? dohandleMPsequenceC? dopackageMPgraphic? dopdfclippedimage? dopdfimage? "
 "dopdfimages? doprocessMPtoPDFfile? doresetMPstack? ds@~ epstopdf@~ "
 "epstopdfDeclareGraphicsRule? epstopdfcall? epstopdfsetup? everyMPshowfont? "
 "everyMPtoPDFconversion? finishMPgraphic? finishMPpath? flushconcatMPpath? "
 "flushconcatMPsegment? flushnormalMPpath? flushnormalMPsegment? flushsomeMPpath? gMPa? gMPs? "
 "getMPPDFobject? getMPkeyword? hand~ ifETE@~ ifdone? ignoreMPspecials? installMPSkeywordN? "
 "installMPSkeywordP? installMPSshortcutN? installMPSshortcutP? keepMPspecials? l@~ lastMPmoveX? "
 "lastMPmoveY? lastPDFMPobject? letMPargument? letterpercent? makeMPintoPDFobject? "
 "mptopdfstoredatcode? noMPtranslate? nofMParguments? nofMPsegments? obeyMPspecials? "
 "octalMPcharacter? pdf@~ pdfclippedimage? pdfform? pdfimage? pdfimages? pdflastform? "
 "pdfrefform? pkgcls@~ presetMPconcat? presetMPscale? processMPpath? processMPtoPDFfile? "
 "resetMPstack? scratchbox? scratchcounter? scratchdimen? setMPPDFobject? setMPargument? "
 "setMPextensions? setMPfshowfont? setMPkeyword? setMPsequence? setMPspecials? "
 "startMPconversion? startMPresources? startMPscanning? stopMPresources? twodigitMPoutput? "
 "unprotect? "},
{"helvet.sty",
 "keyval.sty ",
 "",
 "@raw~ @tem~ Hv@~ KV@~ ProcessOptionsWithKV bfseries@~ ds@~ sfdefault "},
{"hyperref.sty",
 "atbegshi-ltx.sty atbegshi.sty atveryend-ltx.sty atveryend.sty auxhook.sty bigintcalc.sty "
 "bitset.sty etexcmds.sty gettitlestring.sty hycolor.sty iftex.sty infwarerr.sty intcalc.sty "
 "keyval.sty kvdefinekeys.sty kvoptions.sty kvsetkeys.sty letltxmacro.sty ltxcmds.sty "
 "nameref.sty pdfescape.sty pdftexcmds.sty refcount.sty rerunfilecheck.sty uniquecounter.sty "
 "url.sty ",
 "backref.sty color.sty expl3.sty stringenc.sty ",
 "@@Li~ @@Ra~ @@co~ @@hy~ @@vp~ @@wr~ @BIB~ @BOO~ @Che~ @Cho~ @Cla~ @For~ @Gau~ @Pac~ @Pus~ "
 "@Ref~ @Res~ @Ret~ @Sub~ @Tex~ @add~ @anc~ @bas~ @beg~ @bib~ @boo~ @cap~ @cha~ @cit~ @com~ "
 "@cur~ @def~ @end~ @ext~ @fif~ @fil~ @fir~ @foo~ @fou~ @hyp~ @inc~ @lbi~ @lin~ @men~ @mpf~ "
 "@nam~ @new~ @opa~ @out~ @pag~ @par~ @pdf~ @pre~ @raw~ @ref~ @run~ @saf~ @sch~ @sec~ @set~ "
 "@spa~ @sse~ @tem~ @thi~ @thm~ @url~ @wri~ @xfo~ AE AMSautorefname Acrobatmenu AddLineBeginAux "
 "AddLineBeginMainAux AddLineBeginPartAux AddToDocumentProperties AddToKeyvalOption "
 "AfterBeginDocument AfterLastShipout AtBeginShipout AtBeginShipoutAddToBox "
 "AtBeginShipoutAddToBoxForeground AtBeginShipoutBox AtBeginShipoutDiscard AtBeginShipoutFirst "
 "AtBeginShipoutInit AtBeginShipoutNext AtBeginShipoutOriginalShipout AtBeginShipoutUpperLeft "
 "AtBeginShipoutUpperLeftForeground AtEndAfterFileList AtVeryEndDocument AtVeryVeryEnd BIC@~ "
 "BOOKMARK BeforeClearDocument BigIntCalcAdd BigIntCalcDec BigIntCalcDiv BigIntCalcInc "
 "BigIntCalcMod BigIntCalcMul BigIntCalcOdd BigIntCalcShl BigIntCalcShr BigIntCalcSub BitSet@~ "
 "CheckBox ChoiceMenu CurrentBorderColor D@~ DH DJ DeclareBoolOption DeclareComplementaryOption "
 "DeclareDefaultOption DeclareLocalOptions DeclareStringOption DeclareVoidOption Defa~ "
 "DisableKeyvalOption EdefEscapeHex EdefEscapeName EdefEscapeString EdefSanitize EdefUnescapeHex "
 "EdefUnescapeName EdefUnescapeString FancyVerbLineautorefname Field@~ Fld@~ Form Form@~ GTS@~ "
 "Gauge GetDocumentProperties GetTitleString GetTitleStringDisableCommands GetTitleStringExpand "
 "GetTitleStringNonExpand GetTitleStringSetup H H@~ Hfootnoteautorefname Hurl Hy@~ HyAnn@~ "
 "HyCnt@~ HyColor@~ HyField@~ HyInd@~ HyInfo@~ HyLang@~ HyLinguex@~ HyNew@~ HyOpt@~ HyOptlatex2~ "
 "HyOptps2~ HyOpttex4~ HyOptvtex HyOp~ HyOrg@~ HyPL@~ HyPat@~ HyPsd@~ HyRef@~ HyWrap@~ HyXeTeX@~ "
 "HyperDestLabelReplace HyperDestNameFilter HyperDestRename HyperFirstAtBeginDocument? "
 "HyperRaiseLinkDefault HyperRaiseLinkHook IJ IfHyperBoolean IfHyperBooleanExists "
 "IfRefUndefinedBabel IfRefUndefinedExpandable InCa@~ InfWarErr@~ IntCalcAdd IntCalcDec "
 "IntCalcDiv IntCalcInc IntCalcMod IntCalcMul IntCalcShl IntCalcShr IntCalcSub Itemautorefname "
 "KV@~ KVD@~ KVO@~ KVOdyn@~ KVS@~ L LTXcmds@~ LastDeclaredEncoding LayoutCheckField "
 "LayoutChoiceField LayoutPushButtonField LayoutTextField M@~ MakeButtonField MakeCheckField "
 "MakeChoiceField MakeFieldObject MakeLowercaseUnsupportedInPdfStrings MakeRadioField "
 "MakeTextField MakeUppercaseUnsupportedInPdfStrings MaybeStopEarly? NG NR@~ NRorg@~ Nameref "
 "NoHyper O OE PD1~ PDF@~ PDFForm@~ PE@~ PU-~ PU/~ PU? Parent-~ Parent0~ Parent1~ Parent2~ "
 "Parent3~ Parent4~ ProcessKeyvalOptions ProcessLocalKeyvalOptions PushButton ReFiCh@~ "
 "ReadBookmarks RerunFileCheck RerunFileCheckSetup Reset SS Sectionformat SetLinkTargetFilter "
 "SetupKeyvalOptions ShipoutBoxDepth ShipoutBoxHeight ShipoutBoxWidth Submit T@~ TH TextField "
 "UniqueCounterCall UniqueCounterGet UniqueCounterIncrement UniqueCounterNew Url@~ "
 "WriteBookmarks XR@~ XeTeXLinkBox XeTeXLinkMargin addcontentsline addtocounterpageref "
 "addtocounterref ae anchor@~ appendix appendixautorefname atveryend@~ autopageref autoref b "
 "back@~ belowpdfbookmark bibcite bigi~ bitsetAnd bitsetGet bitsetLet bitsetOr bitsetSet "
 "bitsetXor bits~ breaklinkstrue? c c@~ calc@~ calculate@~ capi~ caption cdp@~ "
 "chapterautorefname check@~ cl@~ close@~ comma@~ contentsline currentpdfbookmark d "
 "descriptionlabel? dh dj document ds@~ enc@~ endForm endNoHyper endeqnarray endeqnarray* "
 "endequation eqnarray eqnarray* equation equationautorefname etex@~ etexcmds@~ "
 "figureautorefname filename@~ find@~ footnoteautorefname footref getpagerefnumber "
 "getrefbykeydefault getrefnumber guillemetleft guillemetright guillemotleft guillemotright "
 "guilsinglleft guilsinglright href href@~ hyper@~ hyperbaseurl hypercalcbp hypercalcbpdef "
 "hyperdef hyperget hypergetpageref hypergetref hyperimage hyperindexformat hyperlink "
 "hyperlinkfileprefix hyperpage hyperref hyperrefundefinedlink hypersetup hypertarget i ifFld@~ "
 "ifGTS@~ ifHy@~ ifHyField@~ ifKVOdyn@~ ifReFiCh@~ ifetex@~ ifkv@~ ij intc~ item itemautorefname "
 "j k kv@~ kvsetkeys kvsetkeys@~ kvsetknownkeys kvsetknownkeys@~ l l@~ label label@~ literalps@~ "
 "ltx@~ make@~ maketitle name@~ nameref new@~ newtie ng nohyperpage nolinkurl nolinkurl@~ o oe "
 "p@~ pageautorefname paragraphautorefname partautorefname pdf@~ pdfbookmark pdfstringdef "
 "pdfstringdefDisableCommands pdfstringdefPostHook pdfstringdefPreHook pdfstringdefWarn "
 "pdftexcmds@~ phantomsection pkgcls@~ quotedblbase quotesinglbase r rc@~ real@~ realfootnote "
 "refstepcounter refused sectionautorefname setcounterpageref setcounterref setpdflinkmargin "
 "setrefcountdefault special@~ ss stop@~ strip@~ subparagraphautorefname subpdfbookmark "
 "subsectionautorefname subsubsectionautorefname t tableautorefname texorpdfstring textAcPa "
 "textAcht textAnkh textBeam textCR textCap textCloud textCross textCup textDashV textDashv "
 "textFax textFinv textFire textFlag textGaPa textGame textHT textHaPa textIm textInfo textJoin "
 "textLF textLHD textMVAt textMVOne textMVSix textMVTwo textMoon textPUscf textPUsck textPUscm "
 "textPUscp textPeace textPhone textPlane textPlus textRHD textRain textRe textSePa textSech "
 "textTape textTent textThorn textVDash textValve textVdash textViPa textVier textZwPa textZwdr "
 "textacute textaleph textamalg textangle textaries textast textasymp textbaht textbar textbari "
 "textbarin textbarl textbaro textbarp textbaru textbeltl textbeta textbeth textblank textbot "
 "textcap textccnc textccnd textccsa textcdot textcdots textcent textcirc textclock textcong "
 "textcrb textcrd textcrtwo textctc textctd textctesh textctj textctn textctt textctz textcup "
 "textdashV textdashv textddots textdiv textdlsh textdong textdoteq textdzlig textearth textell "
 "texteqdot texteqsim textequiv textesh texteuro textfax textfi textfl textflat textflq textflqq "
 "textfrown textfrq textfrqq textge textgeq textgeqq textgg textggg textgimel textglq textglqq "
 "textgneq textgneqq textgnsim textgrq textgrqq texthateq texthbar texthtb texthtc texthtd "
 "texthtg texthth texthtk texthtp texthtq texthtscg texthtt texthvlig textiiint textiint textin "
 "textinfty textint textinve textkra textle textleo textleq textleqq textless textlhd textlibra "
 "textlira textll textlll textlneq textlneqq textlnot textlnsim textlongs textlptr textmale "
 "textmho textmid textminus textmoo textmp textmu textnabla textnaira textncong textne textneg "
 "textneq textngeq textngeqq textngg textngtr textni textniphi textnleq textnleqq textnless "
 "textnll textnmid textnotin textnoway textnprec textnsim textnsucc textobar textobot textodiv "
 "textodot textohm textoiint textoint textoo textopeno textoplus textovee textperp textpeso "
 "textpipe textpluto textpm textprec textprime textprod textrevE textrevc textreve textrhd "
 "textring textriota textrptr textsca textscb textscd textsce textscg textsch textschwa textsci "
 "textscj textscl textscn textscr textscu textscy textsharp textsim textsimeq textsmile "
 "textsqcap textsqcup textstar textsucc textsum textsun textsurd textthird textthorn texttie "
 "texttilde texttimes texttop texttslig textturna textturnh textturnk textturnm textturnr "
 "textturnt textturnv textturnw textturny textudots textunlhd textunrhd textuplus textvDash "
 "textvdash textvdots textvee textvibyi textvibyy textvirgo textwedge textwon textwp textwr "
 "textwynn textyen textyogh text~ th the@~ theHItem theHbookmark@~ theHenumi theHpart theHtable "
 "theHthm theHy@~ theH~ theItem thebookmark@~ theoremautorefname thesection@~ thispdfpagelabel "
 "toclevel@~ tryhyper@~ u uqc@~ url@~ v vnameref? "},
{"ifpdf.sty",
 "iftex.sty ",
 "",
 "@raw~ "},
{"iftex.sty",
 "",
 "",
 "@fil~ @for~ @gte~ @let~ @raw~ IFTEX@~ Requ~ ifAlephTeX ifHINT ifLuaHBTeX ifLuaTeX ifPDFTeX "
 "ifTUTeX ifTexpadTeX ifVTeX ifXeTeX ifalephtex ifeTeX ifetex ifhint ifluahbtex ifluatex ifpTeX "
 "ifpTeXng ifpdf ifpdftex ifptex ifptexng iftexpadtex iftutex ifupTeX ifuptex ifvtex ifxetex "
 "pdffalse pdftrue pkgcls@~ reserved@~ "},
{"ifthen.sty",
 "",
 "",
 "@fil~ @for~ @gte~ @let~ @raw~ TE@~ boolean ifthenelse newboolean pkgcls@~ provideboolean "
 "reserved@~ setboolean whiledo "},
{"import.sty",
 "",
 "",
 "@doi~ @ens~ @fil~ @for~ @gte~ @imp~ @raw~ @sub~ im@~ import import@~ includefrom inputfrom "
 "pkgcls@~ reserved@~ subimport subincludefrom subinputfrom "},
{"indentfirst.sty",
 "",
 "",
 "@aft~ @fil~ @for~ @gte~ @let~ @raw~ pkgcls@~ reserved@~ "},
{"inputenc.sty",
 "",
 "",
 "@fil~ @for~ @gte~ @inp~ @let~ @raw~ DeclareInputMath DeclareInputText ds@~ inpenc@~ "
 "inputencoding pkgcls@~ reserved@~ "},
{"keyval.sty",
 "",
 "",
 "@fil~ @for~ @gte~ @let~ @raw~ @tem~ KV@~ define@~ ds@~ pkgcls@~ reserved@~ setkeys "},
{"latexsym.sty",
 "",
 "",
 "@fil~ @for~ @gte~ @let~ @raw~ Box Diamond Join U/~ group@~ ifin@~ leadsto lhd mho mv@~ "
 "pkgcls@~ reserved@~ rhd sqsubset sqsupset symlasy unlhd unrhd version@~ "},
{"letltxmacro.sty",
 "",
 "",
 "@fil~ @for~ @gte~ @raw~ GlobalLetLtxMacro LetLtxMacro TMP@~ l@~ llm@~ pkgcls@~ reserved@~ "},
{"lineno.sty",
 "etoolbox.sty ",
 "ednmath0.sty edtable.sty vplref.sty ",
 "@@@L~ @@@p~ @@LN~ @LN@~ @LN~ @Mll~ @Mpp~ @arr~ @lin~ @raw~ @tem~ LN@~ LastNumberedPage "
 "LineNoLaTeXOutput LineNoTest LineNumber MakeLineNo NumberedPageCache PassVadjustList "
 "PostponeVadjust WriteLineNo bframe bframebox bframerule bframesep c@~ cl@~ ds@~ endbframe "
 "endeqnarray endequation endinternallinenumbers endinternallinenumbers* endlinenomath "
 "endlinenomath* endlinenumbers endlinenumbers* endnolinenumbers endnumquotation "
 "endnumquotation* endnumquote endnumquote* endpagewiselinenumbers endrunninglinenumbers "
 "endrunninglinenumbers* eqnarray equation filedate fileversion firstLN? firstlinenumber "
 "getLineNumber getpagewiselinenumber gotNumberedPage if@~ internallinenumberpar "
 "internallinenumbers internallinenumbers* lastLN? leftlinenumbers linelabel linenoamsmath@~ "
 "lineref linerefp linerefr line~ logtheLineNumber makeLineNumber makeLineNumberEven "
 "makeLineNumberLeft makeLineNumberOdd makeLineNumberRight makeLineNumberRunning "
 "makePagewiseLineNumber makeRunningLineNumber makeinternalLinenumbers modulolinenumbers nextLN? "
 "nolinenumberdisplaymath nolinenumbers nopagebreak numquotation numquotation* numquote "
 "numquote* numquotelist output p@~ pageLN? pagebreak pagewiselinenumbers quotelinenumberfont "
 "quotelinenumbers quotelinenumbersep realpagewiselinenumbers resetlinenumber rightlinenumbers "
 "runninglinenumbers runninglinenumbers* runningpagewiselinenumbers setmakelinenumbers "
 "setpagewiselinenumbers setrunninglinenumbers stepLineNumber subtractlinenumberoffset "
 "switchlinenumbers testFirstNumberedPage testLastNumberedPage testNextNumberedPage "
 "testNumberedPage theLineNumber thePagewiseLineNumber thelinenumber themodulolinenumber vspace "},
{"lipsum.sty",
 "expl3.sty l3keys2e.sty ",
 "xparse.sty ",
 "@fil~ @for~ @gte~ @let~ @pre~ @raw~ LipsumPar LipsumRestoreAll LipsumRestoreParList "
 "LipsumRestoreSentenceList NewLipsumPar ProcessKeysOptions ProcessKeysPackageOptions SetL~ "
 "lipsum lipsumdate lipsumexp lipsumversion pkgcls@~ reserved@~ setlipsum unpacklipsum "},
{"listings.sty",
 "keyval.sty lstmisc.sty ",
 "textcomp.sty ",
 "@lst~ @raw~ @tem~ KV@~ c@~ cl@~ ds@~ endlstlisting filedate fileversion float@~ fnum@~ ftype@~ "
 "l@~ lst@~ lstDeleteShortInline lstFV@~ lstKV@~ lstMakeShortInline lstMakeShortInline@~ "
 "lstalias lstalias@~ lstaspectfiles lstdd@~ lstdefinelanguage lstdefinestyle lstecs@~ lstenv@~ "
 "lstframe@~ lsthk@~ lstindexmacro lstinline lstinline@~ lstinputlisting lstlanguagefiles "
 "lstlisting lstlisting@~ lstlistingname lstlistingnamestyle lstlistlistingname "
 "lstlistoflistings lstloadaspects lstloadlanguages lstnewenvironment lstnewenvironment@~ "
 "lstpatch@~ lsts@~ lstset lstset@~ lststylefiles lstum@~ p@~ pkgcls@~ theHlstnumber? "
 "thelstlisting? thelstnumber try@~ "},
{"lmodern.sty",
 "",
 "",
 "@fil~ @for~ @gte~ @raw~ OML/~ OMS/~ OMX/~ OT1~ ds@~ f@~ font@~ ifin@~ mathsterling mv@~ "
 "pkgcls@~ reserved@~ rmdefault sfdefault ttdefault "},
{"longtable.sty",
 "",
 "",
 "@fil~ @for~ @gte~ @let~ @raw~ LT@~ LTcapwidth LTchunksize LTleft LTpost LTpre LTright c@~ cl@~ "
 "ds@~ endfirsthead endfoot endhead endlastfoot endlongtable longtable p@~ pkgcls@~ reserved@~ "
 "setlongtables? theLT@~ "},
{"makecell.sty",
 "array.sty ",
 "",
 "@@@n~ @@Ga~ @@en~ @@ga~ @@nl~ @@ro~ @Gap~ @Xcl~ @amp~ @arg~ @arr~ @cla~ @exp~ @gap~ @nli~ "
 "@raw~ @rot~ @tab~ @xex~ @xta~ Gape TeXr@~ Xcline Xhline Xrows botstrut bottopstrut c@~ "
 "cellalign celldiagratio cellgape cellrotangle cellset cl@~ diaghead do@~ eline endmcellbox "
 "erows gape makecell makecell@~ makecellbox makeg@~ makegapedcells mathg@~ mcell@~ mcellbox "
 "multirowcell multirowthead negjot nline nomakegapedcells p@~ rnline rotcell rothead "
 "rotheadgape rotheadsize setcellgapes thead thead@~ theadalign theadfont theadgape theadset "
 "thenlinenum topstrut "},
{"mathptmx.sty",
 "",
 "",
 "@fil~ @for~ @gte~ @raw~ Big? Bigg? OML/~ OMS/~ OMX/~ OT1~ S@~ U/~ amalg bBigg@~ bfseries@~ "
 "big? big@~ bigg? boldmath coprod defaultscriptratio defaultscriptscriptratio ds@~ f@~ font@~ "
 "group@~ jmath mv@~ omicron pkgcls@~ reserved@~ rmdefault s@~ symbold symitalic upDelta upGamma "
 "upLambda upOmega upPhi upPi upPsi upSigma upTheta upUpsilon upXi version@~ "},
{"mathrsfs.sty",
 "",
 "",
 "@fil~ @for~ @gte~ @let~ @raw~ U/~ group@~ mathscr mv@~ pkgcls@~ reserved@~ symrsfs version@~ "},
{"mathtools.sty",
 "amsbsy.sty amsgen.sty amsmath.sty amsopn.sty amstext.sty calc.sty keyval.sty mhsetup.sty ",
 "epstopdf-base.sty graphics.sty graphicx.sty trig.sty ",
 "@@MP~ @@mp~ @Abo~ @MHe~ @Pac~ @clx~ @coe~ @iv~ @ker~ @lxx~ @mmm~ @pdf~ @raw~ @saf~ AMS@~ "
 "Aboxed Approxcolon? ArrowBetweenLines ArrowBetweenLines@~ Bmatrix* Bsmallmatrix Bsmallmatrix* "
 "CalculateCos? CalculateSin? CalculateTan? Colonapprox? Colondash? Coloneq? Coloneqq? Colonsim? "
 "DOTSB? DOTSI? DOTSX? Dashcolon? DeclareGraphicsExtensions? DeclareGraphicsRule? "
 "DeclarePairedDelimiter DeclarePairedDelimiterX DeclarePairedDelimiterXPP ETE@~ Eqcolon? "
 "Eqqcolon? GPT@~ Gin@~ Ginclude@~ Gread@~ Grot@~ Gscale@~ KV@~ LaTeXoverbrace LaTeXunderbrace "
 "MATHT@~ MPadjustdimen? MPfshowcommand? MPnumerator? MPreadjustdimen? MPreciprocaldeterminant? "
 "MPscratchCnt? MPscratchDim? MPspacechar? MT@~ MTFlushSpaceAbove MTFlushSpaceBelow "
 "MakeAboxedCommand MaybeMHPrecedingSpacesOff MoveEqLeft MultlinedHook OMX/~ PDFMPformoffset? "
 "PDFcode? PSBeginProlog? PSBoundingBox? PSEndProlog? PSEof? PSExactBoundingBox? "
 "PSHiResBoundingBox? PSMetaPostSpecial? PSMetaPostSpecials? PSPage? PSclip? PSclosepath? "
 "PSconcat? PScurveto? PSdtransform? PSfill? PSfshow? PSgrestore? PSgsave? PSlineto? PSmoveto? "
 "PSnewpath? PSnfont? PSpop? PSrlineto? PSscale? PSsetcmykcolor? PSsetdash? PSsetgray? "
 "PSsetlinecap? PSsetlinejoin? PSsetlinewidth? PSsetmiterlimit? PSsetrgbcolor? PSshowpage? "
 "PSspecial? PSstroke? PStranslate? SK@~ Simcolon? SwapAboveDisplaySkip TG@~ TMP@~ UseCos? "
 "UseSin? UseTan? Vmatrix* Vsmallmatrix Vsmallmatrix* adjustlimits approxcolon? bigtimes? "
 "binrel@~ blackoutMPgraphic? bmatrix* bsmallmatrix bsmallmatrix* c@~ calc@~ cases* checkMPpath? "
 "cleanupMPconcat? colonapprox? colondash? coloneq? coloneqq? colonsim? color@~ convertMPtoPDF? "
 "cramped crampedclap crampedllap crampedrlap crampedsubarray crampedsubstack current@~ "
 "currentMPboundingbox? currentPDFresources? dashcolon? dblcolon? dcases dcases* define@~ "
 "defineMPtoPDFfallbacks? deleteMPgraphic? doMPadjustdimen? doMPconcat? doMPreadjustdimen? "
 "doMPreciprocal? docleanupMPargument? dododododoflushMPtext? dodododoflushMPtext? "
 "dododoflushMPtext? dodoflushMPtext? doflushMPtext? doflushsomeMPpath? dogMPa? dohandleMPfshow? "
 "dohandleMPpath? dohandleMPpathA? dohandleMPpathB? dohandleMPsequence? dohandleMPsequenceA? "
 "dohandleMPsequenceB? dohandleMPsequenceC? dopackageMPgraphic? dopdfclippedimage? dopdfimage? "
 "dopdfimages? doprocessMPtoPDFfile? doresetMPstack? downbracketend downbracketfill drcases "
 "drcases* ds@~ endBmatrix* endBsmallmatrix endBsmallmatrix* endVmatrix* endVsmallmatrix "
 "endVsmallmatrix* endbmatrix* endbsmallmatrix endbsmallmatrix* endcases* endcrampedsubarray "
 "enddcases enddcases* enddrcases enddrcases* endlgathered endmatrix* endmultlined endpmatrix* "
 "endpsmallmatrix endpsmallmatrix* endrcases endrcases* endrgathered endsmallmatrix* "
 "endspreadlines endvmatrix* endvsmallmatrix endvsmallmatrix* epstopdf@~ "
 "epstopdfDeclareGraphicsRule? epstopdfcall? epstopdfsetup? eqcolon? eqqcolon? everyMPshowfont? "
 "everyMPtoPDFconversion? finishMPgraphic? finishMPpath? flushconcatMPpath? "
 "flushconcatMPsegment? flushnormalMPpath? flushnormalMPsegment? flushsomeMPpath? gMPa? gMPs? "
 "getMPPDFobject? getMPkeyword? graphicspath? hand~ ifETE@~ ifGPT@~ ifGin@~ ifGread@~ ifdone? "
 "ignoreMPspecials? includegraphics? installMPSkeywordN? installMPSkeywordP? "
 "installMPSshortcutN? installMPSshortcutP? keepMPspecials? lastMPmoveX? lastMPmoveY? "
 "lastPDFMPobject? letMPargument? letterpercent? lgathered lparen main@~ makeMPintoPDFobject? "
 "mathclap mathllap mathmakebox mathmbox mathrlap mathtoolsset matrix* mptopdfstoredatcode? "
 "multlined ndownarrow? newcases newgathered newtagform nin@~ no@~ noMPtranslate? noPT? noeqref "
 "nofMParguments? nofMPsegments? nuparrow? obeyMPspecials? octalMPcharacter? ordinarycolon "
 "origjot overbrace overbracket pdf@~ pdfclippedimage? pdfform? pdfimage? pdfimages? "
 "pdflastform? pdfrefform? pkgcls@~ pmatrix* prescript presetMPconcat? presetMPscale? "
 "processMPpath? processMPtoPDFfile? psmallmatrix psmallmatrix* ratio? rcases rcases* "
 "reDeclarePairedDelimiterInnerWrapper real? refeq reflectbox? renewcases renewgathered "
 "renewtagform reset@~ resetMPstack? resizebox? rgathered rotatebox? rparen scalebox? "
 "scratchbox? scratchcounter? scratchdimen? set@~ setMPPDFobject? setMPargument? "
 "setMPextensions? setMPfshowfont? setMPkeyword? setMPsequence? setMPspecials? shortintertext "
 "shortintertext@~ shortvdotswithin simcolon? smallmatrix* smashoperator split@~ splitdfrac "
 "splitfrac spreadlines startMPconversion? startMPresources? startMPscanning? stopMPresources? "
 "two@~ twodigitMPoutput? underbrace underbracket unprotect? upbracketend upbracketfill "
 "usetagform vcentcolon vdotswithin vmatrix* vsmallmatrix vsmallmatrix* x@~ xLeftarrow "
 "xLeftrightarrow xRightarrow xhookleftarrow xhookrightarrow xleftharpoondown xleftharpoonup "
 "xleftrightarrow xleftrightharpoons xlongleftarrow xlongrightarrow xmapsto xmathstrut "
 "xmathstrut@~ xrightharpoondown xrightharpoonup xrightleftharpoons z@~ "},
{"mhsetup.sty",
 "",
 "",
 "@fil~ @for~ @gte~ @raw~ MHInternalSyntaxOff MHInternalSyntaxOn MHPrecedingSpacesOff "
 "MHPrecedingSpacesOn l@~ pkgcls@~ reserved@~ "},
{"microtype.sty",
 "etoolbox.sty keyval.sty letterspace.sty ",
 "",
 "@eqn~ @foo~ @ite~ @mpf~ @raw~ @tem~ DeclareCharacterInheritance DeclareMicroTypeAlias "
 "DeclareMicroTypeSet DeclareMicrotypeAlias DeclareMicrotypeBabelHook DeclareMicrotypeSet "
 "DeclareMicrotypeSetDefault DeclareMicrotypeVariants DisableLigatures KV@~ LoadMicroTypeFile "
 "LoadMicrotypeFile MT@~ SetExpansion SetExtraKerning SetExtraSpacing SetProtrusion SetTracking "
 "UseMicroTypeSet UseMicrotypeSet add@~ do@~ ds@~ ifMT@~ leftprotrusion lslig lsstyle "
 "microtypecontext microtypesetup noprotrusionifhmode numberline? pickup@~ rightprotrusion "
 "textls textmicrotypecontext "},
{"mleftright.sty",
 "infwarerr.sty ltxcmds.sty ",
 "",
 "@Cla~ @Pac~ @fil~ @for~ @gte~ @let~ @raw~ InfWarErr@~ LTXcmds@~ TMP@~ ltx@~ mleft mleftright "
 "mleftright@~ mleftrightrestore mright pkgcls@~ reserved@~ "},
{"multicol.sty",
 "",
 "",
 "@Mvi~ @Mv~ @doc~ @fil~ @for~ @gte~ @let~ @raw~ @tem~ LR@~ LRmulticolcolumns RL@~ "
 "RLmulticolcolumns balance@~ c@~ colbreak@~ columnbreak columnseprulecolor docolaction "
 "doublecol@~ ds@~ endmulticols endmulticols* enough@~ flushcolumns full@~ get@~ ifmc@~ init@~ "
 "kept@~ last@~ leave@~ maxbalancingoverflow mc@~ mult@~ multi@~ multicol@~ multicolbaselineskip "
 "multicolovershoot multicolpretolerance multicols multicols* multicolsep multicoltolerance "
 "multicolundershoot newcolumn page@~ partial@~ pkgcls@~ postmulticols premulticols prep@~ "
 "prepare@~ process@~ raggedcolumns reinsert@~ remove@~ reserved@~ return@~ set@~ "
 "setemergencystretch speci@~ the@~ too@~ vfilmaxdepth "},
{"multirow.sty",
 "",
 "",
 "@@mu~ @fil~ @for~ @gte~ @let~ @mul~ @raw~ @xmu~ bigstrutjot ds@~ multirow multirow@~ "
 "multirowsetup pkgcls@~ reserved@~ "},
{"natbib.sty",
 "",
 "",
 "@bib~ @cit~ @ext~ @fil~ @for~ @gte~ @ifn~ @ifx~ @lbi~ @mmm~ @raw~ @saf~ BibitemOpen "
 "BibitemShut Citealp Citealt Citeauthor Citep Citet NAT@~ appdef astroncite betweenauthors "
 "bibcite bibcleanup bibfield bibfont bibhang bibinfo bibitem bibitem@~ bibitemContinue "
 "bibitemNoStop bibitemOpen? bibitemShut? bibitemStop bibname bibnumfmt bibpostamble bibpreamble "
 "bibpunct bibsection bibsep bibstyle bibstyle@~ c@~ citealp citealt citeauthor citeauthoryear "
 "citeends citefullauthor citeindextype citename citenum citenumfont citep citepalias citestarts "
 "citestyle citet citetalias citetext citeyear citeyearpar cl@~ def@~ defcitealias ds@~ "
 "endthebibliography harvardand? harvarditem harvardleft harvardright harvardurl harvardyearleft "
 "harvardyearright hyper@~ ifNAT@~ makeindex natexlab? nocite p@~ pkgcls@~ reserved@~ "
 "setcitestyle shortcites theNAT@~ thebibliography "},
{"newunicodechar.sty",
 "",
 "",
 "@fil~ @for~ @gte~ @pre~ @raw~ @tem~ ds@~ newunicodechar nuc@~ pkgcls@~ reserved@~ "},
{"nicefrac.sty",
 "ifthen.sty ",
 "",
 "@Uni~ @raw~ L@~ ds@~ l@~ nicefrac reserved@~ "},
{"parskip.sty",
 "etoolbox.sty keyval.sty kvoptions.sty kvsetkeys.sty ltxcmds.sty ",
 "",
 "@lis~ @raw~ @sta~ @tem~ @xse~ AddToKeyvalOption DeclareBoolOption DeclareComplementaryOption "
 "DeclareDefaultOption DeclareLocalOptions DeclareStringOption DeclareVoidOption "
 "DisableKeyvalOption KV@~ KVO@~ KVOdyn@~ KVS@~ LTXcmds@~ ProcessKeyvalOptions "
 "ProcessLocalKeyvalOptions SetupKeyvalOptions TMP@~ comma@~ ds@~ ifKVOdyn@~ ifkv@~ kv@~ "
 "kvsetkeys kvsetkeys@~ kvsetknownkeys kvsetknownkeys@~ ltx@~ parskip@~ "},
{"pgfplots.sty",
 "color.sty graphics.sty graphicx.sty keyval.sty pgf.sty pgfcomp-version-0-65.sty "
 "pgfcomp-version-1-18.sty pgfcore.sty pgffor.sty pgfkeys.sty pgfmath.sty pgfrcs.sty pgfsys.sty "
 "tikz.sty trig.sty xcolor.sty ",
 "epstopdf-base.sty luatexbase.sty ",
 "@@MP~ @@mp~ @Pac~ @raw~ ETE@~ GPT@~ Gin@~ MPadjustdimen? MPfshowcommand? MPnumerator? "
 "MPreadjustdimen? MPreciprocaldeterminant? MPscratchCnt? MPscratchDim? MPspacechar? "
 "PDFMPformoffset? PDFcode? PGFPLOTS@~ PSBeginProlog? PSBoundingBox? PSEndProlog? PSEof? "
 "PSExactBoundingBox? PSHiResBoundingBox? PSMetaPostSpecial? PSMetaPostSpecials? PSPage? PSclip? "
 "PSclosepath? PSconcat? PScurveto? PSdtransform? PSfill? PSfshow? PSgrestore? PSgsave? "
 "PSlineto? PSmoveto? PSnewpath? PSnfont? PSpop? PSrlineto? PSscale? PSsetcmykcolor? PSsetdash? "
 "PSsetgray? PSsetlinecap? PSsetlinejoin? PSsetlinewidth? PSsetmiterlimit? PSsetrgbcolor? "
 "PSshowpage? PSspecial? PSstroke? PStranslate? TMP@~ XC@~ autoplotspeclist axisdefaultheight "
 "axisdefaulttickwidth axisdefaulttryminticks axisdefaultwidth axispreset b@~ "
 "beginpgfgraphicnamed? beginpgfplotsverbatim beginpgfplotsverbatim@~ blackoutMPgraphic? c@~ "
 "checkMPpath? cleanupMPconcat? color@~ convertMPtoPDF? currentMPboundingbox? "
 "currentPDFresources? default@~ defineMPtoPDFfallbacks? deleteMPgraphic? doMPadjustdimen? "
 "doMPconcat? doMPreadjustdimen? doMPreciprocal? docleanupMPargument? dododododoflushMPtext? "
 "dodododoflushMPtext? dododoflushMPtext? dodoflushMPtext? doflushMPtext? doflushsomeMPpath? "
 "dogMPa? dohandleMPfshow? dohandleMPpath? dohandleMPpathA? dohandleMPpathB? dohandleMPsequence? "
 "dohandleMPsequenceA? dohandleMPsequenceB? dohandleMPsequenceC? dopackageMPgraphic? "
 "dopdfclippedimage? dopdfimage? dopdfimages? doprocessMPtoPDFfile? doresetMPstack? ds@~ "
 "endpgfdecoration endpgfgraphicnamed? endpgfmetadecoration endpgfplots@~ "
 "endpgfplotscolornormalizesequence endpgfplotsonlayer endpgfplotsverbatim endrectangleaxis? "
 "epstopdf@~ epstopdfDeclareGraphicsRule? epstopdfcall? epstopdfsetup? everyMPshowfont? "
 "everyMPtoPDFconversion? finishMPgraphic? finishMPpath? flushconcatMPpath? "
 "flushconcatMPsegment? flushnormalMPpath? flushnormalMPsegment? flushsomeMPpath? gMPa? gMPs? "
 "getMPPDFobject? getMPkeyword? hand~ ifETE@~ ifdone? ifpgffor@~ ifpgfk@~ ifpgfmath@~ "
 "ifpgfmathfloatcomparison ifpgfmathfloatparseactive ifpgfmathfloatparsenumberpendingperiod "
 "ifpgfplots@~ ifpgfplotsarrayempty ifpgfplotscolor@~ ifpgfplotscolorbarCMYKworkaround "
 "ifpgfplotsforeachungroupedassumenumeric ifpgfplotslibrarysurf@~ ifpgfplotslist@~ "
 "ifpgfplotsplothandlercontour@~ ifpgfplotsplothandlerhistogram@~ ifpgfplotsplothandlermesh@~ "
 "ifpgfplotstable@~ ignoreMPspecials? installMPSkeywordN? installMPSkeywordP? "
 "installMPSshortcutN? installMPSshortcutP? keepMPspecials? l@~ lastMPmoveX? lastMPmoveY? "
 "lastPDFMPobject? legendpreset letMPargument? letterpercent? logtologten logtologtentomacro "
 "makeMPintoPDFobject? message@~ mptopdfstoredatcode? noMPtranslate? nofMParguments? "
 "nofMPsegments? obeyMPspecials? octalMPcharacter? pdf@~ pdfclippedimage? pdfform? pdfimage? "
 "pdfimages? pdflastform? pdfrefform? pgf@~ pgfapplist@~ pgfapplistlet pgfapplistnewempty "
 "pgfapplistpushback pgfapplistpushback@~ pgfapproximatenonlineartransformation? "
 "pgfapproximatenonlineartranslation? pgfcrdmth@~ pgfcreateplotcyclelist pgfd~ pgffor@~ "
 "pgfifdecoration pgfifmetadecoration pgfintloaded? pgfk@~ pgfkeys@~ pgfkeysloaded? "
 "pgflibraryfpuifactive pgflibrarysurfshadingifactive pgfmath@~ pgfmathINF@~ pgfmathInf@~ "
 "pgfmathNaN@~ pgfmathequalto@~ pgfmathfloat@~ pgfmathfloatHex@~ pgfmathfloatTRIG@~ "
 "pgfmathfloatabs@~ pgfmathfloatabserror@~ pgfmathfloatacos@~ pgfmathfloatadd@~ "
 "pgfmathfloatand@~ pgfmathfloatasin@~ pgfmathfloatatan2~ pgfmathfloatatan@~ "
 "pgfmathfloatatantwo@~ pgfmathfloatbin@~ pgfmathfloatceil@~ pgfmathfloatcos@~ "
 "pgfmathfloatcosec@~ pgfmathfloatcosh@~ pgfmathfloatcot@~ pgfmathfloatdeg@~ "
 "pgfmathfloatdivide@~ pgfmathfloate@~ pgfmathfloatequal@~ pgfmathfloatequalto@~ "
 "pgfmathfloatexp@~ pgfmathfloatextprec@~ pgfmathfloatfactorial@~ pgfmathfloatfalse@~ "
 "pgfmathfloatfloor@~ pgfmathfloatgreater@~ pgfmathfloatgreaterthan@~ pgfmathfloathex@~ "
 "pgfmathfloatifthenelse@~ pgfmathfloatint@~ pgfmathfloatless@~ pgfmathfloatlessthan@~ "
 "pgfmathfloatln@~ pgfmathfloatlog1~ pgfmathfloatlog2~ pgfmathfloatlogten@~ pgfmathfloatlogtwo@~ "
 "pgfmathfloatmax@~ pgfmathfloatmin@~ pgfmathfloatmod@~ pgfmathfloatmodknowsinverse@~ "
 "pgfmathfloatmultiply@~ pgfmathfloatmultiplyfixed@~ pgfmathfloatneg@~ pgfmathfloatnot@~ "
 "pgfmathfloatnotequal@~ pgfmathfloatnotequalto@~ pgfmathfloatnotgreater@~ pgfmathfloatnotless@~ "
 "pgfmathfloatoct@~ pgfmathfloator@~ pgfmathfloatparse@~ pgfmathfloatpi@~ pgfmathfloatpow@~ "
 "pgfmathfloatrad@~ pgfmathfloatrand@~ pgfmathfloatreciprocal@~ pgfmathfloatrelerror@~ "
 "pgfmathfloatrnd@~ pgfmathfloatround@~ pgfmathfloatrounddisplaystyle@~ pgfmathfloatsec@~ "
 "pgfmathfloatshift@~ pgfmathfloatsign@~ pgfmathfloatsin@~ pgfmathfloatsinh@~ pgfmathfloatsqrt@~ "
 "pgfmathfloatsubtract@~ pgfmathfloattan@~ pgfmathfloattanh@~ pgfmathfloattoextentedprecision@~ "
 "pgfmathfloattrue@~ pgfmathfloatveclen@~ pgfmathfloor@~ pgfmathgreaterthan@~ pgfmathinf@~ "
 "pgfmathinfty@~ pgfmathlessthan@~ pgfmathlog@~ pgfmathlogtologten@~ pgfmathnan@~ "
 "pgfmathnotequalto@~ pgfmathparsex@~ pgfmathpgfplotsbarshiftgeneric@~ "
 "pgfmathpgfplotsbarwidthgeneric@~ pgfmathpgfplotsxbarshift@~ pgfmathpgfplotsxbarwidth@~ "
 "pgfmathpgfplotsybarshift@~ pgfmathpgfplotsybarwidth@~ pgfmathsetseed@~ pgfm~ "
 "pgfnodepartimagebox pgfnumtableread pgfp@~ pgfpl@~ pgfplots@~ pgfplotsapplistXXglobal@~ "
 "pgfplotsapplistXXglobalpushback@~ pgfplotsapplistXXpushback@~ pgfplotsapplistXglobalpushback@~ "
 "pgfplotsapplistXnewempty@~ pgfplotsapplistXpushback@~ pgfplotsarray@~ "
 "pgfplotsarrayinsertionsort@~ pgfplotsarraynew@~ pgfplotsarraysort@~ pgfplotsaxis@~ "
 "pgfplotsaxisdeserializedatapointfrom@~ pgfplotsaxisserializedatapoint@~ "
 "pgfplotsaxistransformcs@~ pgfplotsaxisvisphase@~ pgfplotsbinary@~ pgfplotsbinaryencode@~ "
 "pgfplotsbinaryencodesignedmaplinearly@~ pgfplotsbinarysetbytes@~ pgfplotscharno@~ "
 "pgfplotscolor@~ pgfplotscolorbardrawstandalone@~ pgfplotscolorbarfromname@~ pgfplotscolormap@~ "
 "pgfplotscolormapaccess@~ pgfplotscolormapfind@~ pgfplotscolormapfindpiecewiseconst@~ "
 "pgfplotscolormappdfmax@~ pgfplotscolormaprange@~ pgfplotscolormapserialize@~ "
 "pgfplotscolormapsetadditionalintervalwidth@~ pgfplotscolormaptodatafile@~ "
 "pgfplotscolormaptopdffunction@~ pgfplotscolornormalizesequence@~ "
 "pgfplotscolornormalizesequenceaddweighted@~ pgfplotscolornormalizesequencegetnumcomponents@~ "
 "pgfplotscolornormalizesequencenext@~ pgfplotscolornormalizesequencenextbycomponents@~ "
 "pgfplotscolorsequence@~ pgfplotscolorzero@~ pgfplotscoordmath@~ pgfplotscoordstream@~ "
 "pgfplotscreatecolormap@~ pgfplotscreateplotcyclelist@~ pgfplotsdeclarecoordmath@~ "
 "pgfplotsdeclarepatchclass@~ pgfplotsdeclarepointmetasource@~ pgfplotsdefineaxistype@~ "
 "pgfplotsdequeforeach@~ pgfplotsdequenewempty@~ pgfplotsextra@~ pgfplotsforeachentryinCSV@~ "
 "pgfplotsforeachentryinCSVisterminated@~ pgfplotsforeachlogarithmicmath@~ "
 "pgfplotsforeachlogarithmicungrouped@~ pgfplotsforeachtodomain@~ pgfplotsforeachungrouped@~ "
 "pgfplotsforeachungroupednonuniform@~ pgfplotsforeachungroupedslashed@~ "
 "pgfplotsforeachungroupeduniform@~ pgfplotsgetadjacentsurfsforaxisline@~ "
 "pgfplotsifstringequal@~ pgfplotsinvokeforeach@~ pgfplotslegendfromname@~ pgfplotslibrarysurf@~ "
 "pgfplotslibrarysurfdraw@~ pgfplotslibrarysurfprocesscoordinate@~ "
 "pgfplotslibrarysurfstreamcoord@~ pgfplotslibrarysurfstreamend@~ "
 "pgfplotslibrarysurfstreamstart@~ pgfplotslibrarysurfusepath@~ pgfplotslist@~ "
 "pgfplotslistforeachungrouped@~ pgfplotslistfront@~ pgfplotslistnew@~ pgfplotslistpopfront@~ "
 "pgfplotslistselect@~ pgfplotslistset@~ pgfplotsmath@~ pgfplotsmathcarttopol@~ "
 "pgfplotsmathfloatln@~ pgfplotsmathfloatviewdepthxyz@~ pgfplotsmathmultiplypowten@~ "
 "pgfplotsmathpoltocart@~ pgfplotsmathvectorcompwiseop@~ pgfplotsmathvectorcrossprod@~ "
 "pgfplotsmathvectordatascaletrafoinverse@~ pgfplotsmathvectorlength@~ pgfplotsmathvectorscale@~ "
 "pgfplotsmathvectorscaleindividually@~ pgfplotsmathvectorsum@~ pgfplotsmathvectortocomponents@~ "
 "pgfplotsmathviewdepthxyz@~ pgfplotsmatrixLUbacksubst@~ pgfplotsmatrixLUdecomp@~ "
 "pgfplotsmatrixforeach@~ pgfplotsonlayer@~ pgfplotspatchclass@~ pgfplotspatchready@~ "
 "pgfplotspatchvertexaccum@~ pgfplotspatchvertexaddscaledmeta@~ pgfplotsplotfromname@~ "
 "pgfplotsplothandlerLUAfactory@~ pgfplotsplothandlerLUAvisualizerfactory@~ "
 "pgfplotsplothandlercontour@~ pgfplotsplothandlercontourexternal@~ "
 "pgfplotsplothandlercontourplacelabels@~ pgfplotsplothandlercontourprepared@~ "
 "pgfplotsplothandlerdeserializepointfrom@~ pgfplotsplothandlerdeserializestatefrom@~ "
 "pgfplotsplothandlergraphics@~ pgfplotsplothandlergraphicspointmapcomputerequiredview@~ "
 "pgfplotsplothandlerhist@~ pgfplotsplothandlerhistgetbinfor@~ "
 "pgfplotsplothandlerhistgetintervalstartfor@~ pgfplotsplothandlerhisttol@~ "
 "pgfplotsplothandlerifcurrentpointcanbefirstlast@~ pgfplotsplothandlermesh@~ "
 "pgfplotsplothandlername@~ pgfplotsplothandlernotifyscanlinecomplete@~ "
 "pgfplotsplothandlerpointtokeys@~ pgfplotsplothandlerquiver@~ pgfplotsplothandlers@~ "
 "pgfplotsplothandlerserializepointto@~ pgfplotsplothandlerserializestateto@~ "
 "pgfplotsplothandlersurvey@~ pgfplotsplothandlersurveyaftersetpointmeta@~ "
 "pgfplotsplothandlersurveybeforesetpointmeta@~ pgfplotsplothandlersurveydifflen@~ "
 "pgfplotsplothandlersurveyend@~ pgfplotsplothandlersurveypoint@~ "
 "pgfplotsplothandlersurveypointattime@~ pgfplotsplothandlersurveystart@~ "
 "pgfplotsplothandlertofile@~ pgfplotsplothandlertransformslopedattime@~ "
 "pgfplotsplothandlervisbegin@~ pgfplotsplothandlervisstart@~ pgfplotsplothandlervisualizejump@~ "
 "pgfplotspoint@~ pgfplotspointattime@~ pgfplotspointbb@~ pgfplotspointbbdiagonal@~ "
 "pgfplotspointbblowerleft@~ pgfplotspointfromcsvvector@~ pgfplotspointgetcoordinates@~ "
 "pgfplotspointgetcoordinatesfromnormalized@~ pgfplotspointgetnormalizedcoordinates@~ "
 "pgfplotspointonorientedsurfaceabgetcontainedaxisline@~ "
 "pgfplotspointonorientedsurfaceabmatchaxisline@~ pgfplotspointonorientedsurfaceabsetupfor@~ "
 "pgfplotspointonorientedsurfaceabtolinespec@~ pgfplotspointouternormalvectorofaxis@~ "
 "pgfplotspointouternormalvectorofaxisgetv@~ pgfplotspointoutsideofaxis@~ "
 "pgfplotspointplotattime@~ pgfplotspointticklabelcs@~ pgfplotsprependlistXpushfront@~ "
 "pgfplotsqaftergroupeach@~ pgfplotsqpointxy@~ pgfplotsscanlinelength@~ pgfplotssetlateoptions@~ "
 "pgfplotssetlayers@~ pgfplotssurveyphase@~ pgfplotssys@~ pgfplotstable@~ "
 "pgfplotstablecollectoneargwithpreparecatcodes@~ pgfplotstablecreatecol@~ "
 "pgfplotstableforeachcolumn@~ pgfplotstableforeachcolumnelement@~ "
 "pgfplotstablegetcolumnbyname@~ pgfplotstableinstallignorechars@~ "
 "pgfplotstablemodifyeachcolumnelement@~ pgfplotstableread@~ pgfplotstablereadevalptr@~ "
 "pgfplotstablereadgetcolindex@~ pgfplotstablereadgetcolname@~ "
 "pgfplotstablereadgetptrtocolindex@~ pgfplotstablereadgetptrtocolname@~ "
 "pgfplotstablereadpreparecatcodes@~ pgfplotstablereadvalueofcolindex@~ "
 "pgfplotstablereadvalueofcolname@~ pgfplotstablereadvalueofptr@~ pgfplotstableset@~ "
 "pgfplotstabletypeset@~ pgfplotsthrow@~ pgfplotstransformtoaxisdirection@~ pgfplotsutil@~ "
 "pgfplotsutilstrcmp@~ pgfplotxzerolevelstream@~ pgfplotyzerolevelstream@~ pgfpmeta@~ pgfpmth@~ "
 "pgfpoint@~ pgfpptch@~ pgfpptchindexnext@~ pgfprependlist@~ pgfprependlistpushfront@~ pgfp~ "
 "pgfsetdecorationsegmenttransformation pgfsetsnakesegmenttransformation pgfsetstrokecolor@~ "
 "pgfshell pgfsnakeangle pgfsnakecompleteddistance pgfsnakeremainingdistance "
 "pgfsnakesegmentamplitude pgfsnakesegmentangle pgfsnakesegmentaspect pgfsnakesegmentlength "
 "pgfsnakesegmentobjectlength pgfsys@~ pgfutil@~ pkgcls@~ presetMPconcat? presetMPscale? "
 "prettyprintnumber processMPpath? processMPtoPDFfile? r@~ rectangleaxis? resetMPstack? "
 "scratchbox? scratchcounter? scratchdimen? setMPPDFobject? setMPargument? setMPextensions? "
 "setMPfshowfont? setMPkeyword? setMPsequence? setMPspecials? skipsuffixzero startMPconversion? "
 "startMPresources? startMPscanning? startpgfdecoration startpgfmetadecoration "
 "startrectangleaxis stopMPresources? stoppgfdecoration stoppgfmetadecoration stoprectangleaxis "
 "t@~ theHpgfplotslink tikz@~ tikzpictext? twodigitMPoutput? unprotect? use@~ usepgfplotslibrary "
 "xcolorcmd? "},
{"physics.sty",
 "amsbsy.sty amsgen.sty amsmath.sty amsopn.sty amstext.sty expl3.sty xparse.sty ",
 "",
 "@adm~ @bra~ @dma~ @mat~ @qua~ @raw~ Bqty DOTSB? DOTSI? DOTSX? Im OMX/~ PV Pmqty Probability Re "
 "Res Residue SK@~ Tr Trace abs absolutevalue acomm acommutator acos acosecant acosine acot "
 "acotangent acsc admat anticommutator antidiagonalmatrix arccosecant arccosine arccot "
 "arccotangent arccsc arcsec arcsecant arcsine arctangent argclose argopen asec asecant asin "
 "asine atan atangent binrel@~ bmqty bqty bra braces braket comm commutator cosecant cosine "
 "cotangent cp cross crossproduct csch curl dd derivative determinant diagonalmatrix diffd "
 "differential div divergence divisionsymbol dmat dotproduct ds@~ dv dyad erf ev eval evaluated "
 "expectationvalue exponential expval fbraces fderivative fdv flatfrac functionalderivative grad "
 "gradient homework hypcosecant hypcosine hypcotangent hypsecant hypsine hyptangent "
 "identitymatrix imaginary imat innerproduct ip ket ketbra laplacian logarithm lparen "
 "matrixdeterminant matrixel matrixelement matrixquantity mdet mel mqty naturallogarithm norm op "
 "opbraces order ordersymbol outerproduct partialderivative paulimatrix paulixmatrix "
 "pauliymatrix paulizmatrix pb pderivative pdv pmat pmqty poissonbracket pqty principalvalue pv "
 "qall qand qas qassume qc qcc qcomma qelse qeven qfor qgiven qif qin qinteger qlet qodd qor "
 "qotherwise qq qqtext qsince qthen qty quantity qunless qusing rank real rparen sPmqty sbmqty "
 "secant sech sine smallmatrixdeterminant smallmatrixquantity smdet smqty split@~ spmqty svmqty "
 "tangent tr trace trigbraces trigopt va var varE variation vb vdot vectorarrow vectorbold "
 "vectorunit vev vmqty vnabla vqty vu xmat xmatrix zeromatrix zmat "},
{"pifont.sty",
 "",
 "",
 "@fil~ @for~ @gte~ @raw~ Piautolist Pifill Pifont Piline Pilist Pinumber Pisymbol U/~ ding "
 "dingautolist dingfill dingline dinglist endPiautolist endPilist enddingautolist enddinglist "
 "font@~ pkgcls@~ reserved@~ "},
{"placeins.sty",
 "",
 "",
 "@fb@~ @fil~ @for~ @gte~ @let~ @raw~ FloatBarrier ds@~ pkgcls@~ reserved@~ "},
{"relsize.sty",
 "",
 "",
 "@abs~ @fil~ @for~ @gte~ @raw~ @tem~ RSlargest RSpercentTolerance RSsmallest larger mathlarger "
 "mathsmaller pkgcls@~ relscale relsize reserved@~ rs@~ smaller textlarger textscale textsmaller "},
{"rotating.sty",
 "graphics.sty graphicx.sty ifthen.sty keyval.sty trig.sty ",
 "epstopdf-base.sty ",
 "@@MP~ @@mp~ @Pac~ @mak~ @raw~ @rot~ @tem~ @xro~ ETE@~ GPT@~ Gin@~ KV@~ MPadjustdimen? "
 "MPfshowcommand? MPnumerator? MPreadjustdimen? MPreciprocaldeterminant? MPscratchCnt? "
 "MPscratchDim? MPspacechar? PDFMPformoffset? PDFcode? PSBeginProlog? PSBoundingBox? "
 "PSEndProlog? PSEof? PSExactBoundingBox? PSHiResBoundingBox? PSMetaPostSpecial? "
 "PSMetaPostSpecials? PSPage? PSclip? PSclosepath? PSconcat? PScurveto? PSdtransform? PSfill? "
 "PSfshow? PSgrestore? PSgsave? PSlineto? PSmoveto? PSnewpath? PSnfont? PSpop? PSrlineto? "
 "PSscale? PSsetcmykcolor? PSsetdash? PSsetgray? PSsetlinecap? PSsetlinejoin? PSsetlinewidth? "
 "PSsetmiterlimit? PSsetrgbcolor? PSshowpage? PSspecial? PSstroke? PStranslate? TMP@~ "
 "blackoutMPgraphic? c@~ checkMPpath? cl@~ cleanupMPconcat? convertMPtoPDF? "
 "currentMPboundingbox? currentPDFresources? defineMPtoPDFfallbacks? deleteMPgraphic? "
 "doMPadjustdimen? doMPconcat? doMPreadjustdimen? doMPreciprocal? docleanupMPargument? "
 "dododododoflushMPtext? dodododoflushMPtext? dododoflushMPtext? dodoflushMPtext? doflushMPtext? "
 "doflushsomeMPpath? dogMPa? dohandleMPfshow? dohandleMPpath? dohandleMPpathA? dohandleMPpathB? "
 "dohandleMPsequence? dohandleMPsequenceA? dohandleMPsequenceB? dohandleMPsequenceC? "
 "dopackageMPgraphic? dopdfclippedimage? dopdfimage? dopdfimages? doprocessMPtoPDFfile? "
 "doresetMPstack? ds@~ end@~ endrotate endsideways endsidewaysfigure endsidewaysfigure* "
 "endsidewaystable endsidewaystable* endturn epstopdf@~ epstopdfDeclareGraphicsRule? "
 "epstopdfcall? epstopdfsetup? everyMPshowfont? everyMPtoPDFconversion? finishMPgraphic? "
 "finishMPpath? flushconcatMPpath? flushconcatMPsegment? flushnormalMPpath? "
 "flushnormalMPsegment? flushsomeMPpath? gMPa? gMPs? getMPPDFobject? getMPkeyword? hand~ if@~ "
 "ifETE@~ ifdone? ignoreMPspecials? installMPSkeywordN? installMPSkeywordP? installMPSshortcutN? "
 "installMPSshortcutP? keepMPspecials? l@~ lastMPmoveX? lastMPmoveY? lastPDFMPobject? "
 "letMPargument? letterpercent? makeMPintoPDFobject? mptopdfstoredatcode? noMPtranslate? "
 "nofMParguments? nofMPsegments? obeyMPspecials? octalMPcharacter? p@~ pdf@~ pdfclippedimage? "
 "pdfform? pdfimage? pdfimages? pdflastform? pdfrefform? pkgcls@~ presetMPconcat? presetMPscale? "
 "processMPpath? processMPtoPDFfile? resetMPstack? rot@~ rotFPbot rotFPtop rotate rotcaption "
 "rotdriver scratchbox? scratchcounter? scratchdimen? setMPPDFobject? setMPargument? "
 "setMPextensions? setMPfshowfont? setMPkeyword? setMPsequence? setMPspecials? sideways "
 "sidewaysfigure sidewaysfigure* sidewaystable sidewaystable* startMPconversion? "
 "startMPresources? startMPscanning? stopMPresources? ther@~ turn turnbox twodigitMPoutput? "
 "unprotect? "},
{"setspace.sty",
 "",
 "",
 "@fil~ @foo~ @for~ @gte~ @mpf~ @raw~ @xfl~ SetSinglespace displayskipstretch doublespace "
 "doublespacing ds@~ enddoublespace endonehalfspace endsinglespace endsinglespace* endspacing "
 "latex@~ onehalfspace onehalfspacing pkgcls@~ reserved@~ restore@~ setdisplayskipstretch "
 "setspace@~ setstretch singlespace singlespace* singlespacing spacing "},
{"siunitx.sty",
 "amsgen.sty amstext.sty array.sty etoolbox.sty iftex.sty infwarerr.sty ltxcmds.sty "
 "pdftexcmds.sty translations.sty ",
 "color.sty expl3.sty l3keys2e.sty textcomp.sty xparse.sty xspace.sty ",
 "@@MP~ @@en~ @@mp~ @Cla~ @Pac~ @amp~ @arg~ @arr~ @cla~ @dec~ @exp~ @ker~ @pdf~ @raw~ @tab~ "
 "@tem~ @tex~ @trn~ @und~ @xex~ @xta~ A? C? Decl~ DefineNamedColor? F? GHz? GPT@~ GPa? GW? GeV? "
 "GetLCTranslation GetLCTranslationFor GetLCTranslationForWarn GetLCTranslationWarn "
 "GetTranslation GetTranslationFor GetTranslationForWarn GetTranslationWarn Gin@~ Ginclude@~ "
 "Gread@~ Grot@~ Gscale@~ Hz? IfTranslation InfWarErr@~ J? K? KV@~ LTXcmds@~ LoadDictionary "
 "LoadDictionaryFor LoadDictionaryForDialect MHz? MN? MPa? MPadjustdimen? MPfshowcommand? "
 "MPnumerator? MPreadjustdimen? MPreciprocaldeterminant? MPscratchCnt? MPscratchDim? "
 "MPspacechar? MW? MeV? Mohm? N? NC@~ NewDictTranslation NewTranslation NewTranslationFallback "
 "PDFMPformoffset? PDFcode? PSBeginProlog? PSBoundingBox? PSEndProlog? PSEof? "
 "PSExactBoundingBox? PSHiResBoundingBox? PSMetaPostSpecial? PSMetaPostSpecials? PSPage? PSclip? "
 "PSclosepath? PSconcat? PScurveto? PSdtransform? PSfill? PSfshow? PSgrestore? PSgsave? "
 "PSlineto? PSmoveto? PSnewpath? PSnfont? PSpop? PSrlineto? PSscale? PSsetcmykcolor? PSsetdash? "
 "PSsetgray? PSsetlinecap? PSsetlinejoin? PSsetlinewidth? PSsetmiterlimit? PSsetrgbcolor? "
 "PSshowpage? PSspecial? PSstroke? PStranslate? Pa? PrintDictionaryFor ProvideDictTranslation "
 "ProvideDictionaryFor ProvideTranslation ProvideTranslationFallback RenewDictTranslation "
 "RenewTranslation RenewTranslationFallback SI SIUnitSymbolAngstrom? SIUnitSymbolArcminute? "
 "SIUnitSymbolArcsecond? SIUnitSymbolCelsius? SIUnitSymbolDegree? SIUnitSymbolMicro? "
 "SIUnitSymbolOhm? SIlist SIrange SaveTranslation SaveTranslationFor SendSettingsToPgf THz? "
 "TMP@~ TeV? V? W? addtranslation addtranslationfallback ampere? ang angstrom? arcminute? "
 "arcsecond? as? astronomicalunit? atomicmassunit? atto? barn? baselanguage bbl@~ becquerel? "
 "bel? bit? blackoutMPgraphic? bohr? byte? c@~ cancel? candela? celsius? centi? checkMPpath? "
 "cleanupMPconcat? clight? cm? color? color@~ colorbox? complexnum complexqty convertMPtoPDF? "
 "coulomb? cubed? cubic? current@~ currentMPboundingbox? currentPDFresources? dB? dalton? deca? "
 "deci? decibel? declaretranslation declaretranslationfallback default@~ define@~ "
 "defineMPtoPDFfallbacks? definecolor? definetranslation definetranslationfallback degree? "
 "degreeCelsius? deka? deleteMPgraphic? dm? do@~ doMPadjustdimen? doMPconcat? doMPreadjustdimen? "
 "doMPreciprocal? docleanupMPargument? dododododoflushMPtext? dodododoflushMPtext? "
 "dododoflushMPtext? dodoflushMPtext? doflushMPtext? doflushsomeMPpath? dogMPa? dohandleMPfshow? "
 "dohandleMPpath? dohandleMPpathA? dohandleMPpathB? dohandleMPsequence? dohandleMPsequenceA? "
 "dohandleMPsequenceB? dohandleMPsequenceC? dopackageMPgraphic? dopdfclippedimage? dopdfimage? "
 "dopdfimages? doprocessMPtoPDFfile? doresetMPstack? ds@~ eV? electronmass? electronvolt? "
 "elementarycharge? everyMPshowfont? everyMPtoPDFconversion? exa? exbi? fF? fH? farad? "
 "fcolorbox? femto? fg? finishMPgraphic? finishMPpath? flushconcatMPpath? flushconcatMPsegment? "
 "flushnormalMPpath? flushnormalMPsegment? flushsomeMPpath? fmol? fs? g? gMPa? gMPs? "
 "getMPPDFobject? getMPkeyword? gibi? giga? gram? gray? hL? hand~ hartree? hectare? hecto? "
 "henry? hertz? highlight? hl? hour? ifGPT@~ ifGin@~ ifcolors@~ ifcurrentbaselang "
 "ifcurrentbaselanguage ifcurrentlang ifcurrentlanguage ifdone? ignoreMPspecials? "
 "installMPSkeywordN? installMPSkeywordP? installMPSshortcutN? installMPSshortcutP? joule? kA? "
 "kHz? kJ? kN? kPa? kV? kW? kWh? katal? keV? keepMPspecials? kelvin? kg? kibi? kilo? kilogram? "
 "km? kmol? knot? kohm? lastMPmoveX? lastMPmoveY? lastPDFMPobject? letMPargument? letterpercent? "
 "liter? litre? ltx@~ lumen? lux? m? mA? mC? mF? mH? mHz? mJ? mL? mN? mV? mW? main@~ "
 "makeMPintoPDFobject? mathcolor? mathcolordate? mathcolorversion? meV? mebi? mega? meter? "
 "metre? mg? micro? milli? minute? ml? mm? mmHg? mmol? mohm? mol? mole? mptopdfstoredatcode? ms? "
 "nA? nC? nF? nH? nV? nW? nano? nauticalmile? neper? newton? nm? nmol? no@~ noMPtranslate? "
 "nofMParguments? nofMPsegments? nopagecolor? normalcolor? ns? num numlist numproduct numrange "
 "obeyMPspecials? octalMPcharacter? of? ohm? pA? pF? pH? pV? pagecolor? pascal? pdf@~ "
 "pdfclippedimage? pdfform? pdfimage? pdfimages? pdflastform? pdfrefform? pdftexcmds@~ pebi? "
 "per? percent? peta? pg? pico? planckbar? pmol? presetMPconcat? presetMPscale? processMPpath? "
 "processMPtoPDFfile? ps? qty qtylist qtyproduct qtyrange quecto? quetta? radian? raiseto? "
 "redefinetranslation redefinetranslationfallback reset@~ resetMPstack? ronna? ronto? s? "
 "scratchbox? scratchcounter? scratchdimen? second? set@~ setMPPDFobject? setMPargument? "
 "setMPextensions? setMPfshowfont? setMPkeyword? setMPsequence? setMPspecials? si siemens? "
 "sievert? sisetup square? squared? startMPconversion? startMPresources? startMPscanning? "
 "steradian? stopMPresources? tablenum tebi? tera? tesla? textcolor? tonne? tothe? "
 "twodigitMPoutput? uA? uC? uF? uH? uJ? uL? uV? uW? ug? ul? um? umol? unit unprotect? us? volt? "
 "watt? weber? yobi? yocto? yotta? zebi? zepto? zetta? "},
{"soul.sty",
 "",
 "",
 "@fil~ @for~ @gte~ @let~ @raw~ SOUL@~ caps capsdef capsfont capsreset capssave capsselect ds@~ "
 "hl l@~ pkgcls@~ reserved@~ resetso resetul sethlcolor setstcolor setul setulcolor setuldepth "
 "setuloverlap sloppyword so sodef soulaccent soulfont soulomit soulregister st textcaps texthl "
 "textso textst textul ul "},
{"stmaryrd.sty",
 "",
 "",
 "@fil~ @for~ @gte~ @let~ @raw~ Arrownot Lbag Longarrownot Longmapsfrom Longmapsto Mapsfrom "
 "Mapsfromchar Mapsto Mapstochar Rbag U/~ Ydown Yleft Yright Yup arrownot baro bbslash bigbox "
 "bigcurlyvee bigcurlywedge biginterleave bignplus bigparallel bigsqcap bigtriangledown "
 "bigtriangleup binampersand bindnasrepma boxast boxbar boxbox boxbslash boxcircle boxdot "
 "boxempty boxslash curlyveedownarrow curlyveeuparrow curlywedgedownarrow curlywedgeuparrow ds@~ "
 "fatbslash fatsemi fatslash group@~ ifin@~ inplus interleave lbag leftarrowtriangle "
 "leftrightarroweq leftrightarrowtriangle leftslice lightning llbracket llceil llfloor "
 "llparenthesis longarrownot longmapsfrom mapsfrom mapsfromchar merge minuso moo mv@~ niplus "
 "nnearrow nnwarrow nplus ntrianglelefteqslant ntrianglerighteqslant obar oblong obslash "
 "ogreaterthan olessthan ovee owedge pkgcls@~ rbag reserved@~ rightarrowtriangle rightslice "
 "rrbracket rrceil rrfloor rrparenthesis shortdownarrow shortleftarrow shortrightarrow "
 "shortuparrow ssearrow sslash sswarrow stmry@~ subsetplus subsetpluseq supsetplus supsetpluseq "
 "symstmry talloblong trianglelefteqslant trianglerighteqslant varbigcirc varcopyright "
 "varcurlyvee varcurlywedge varoast varobar varobslash varocircle varodot varogreaterthan "
 "varolessthan varominus varoplus varoslash varotimes varovee varowedge vartimes version@~ "},
{"subcaption.sty",
 "caption.sty caption3.sty keyval.sty ",
 "",
 "@cap~ @dot~ @raw~ @sub~ @tem~ @xdb~ @xfl~ KV@~ ORI@~ XKV@~ c@~ caption? caption@~ captionof? "
 "cl@~ ds@~ endsubcaptionblock endsubcaptiongroup endsubcaptiongroup* endsubfigure endsubtable "
 "ext@~ float@~ l@~ p@~ phantomsubcaption subcaption subcaption@~ subcaptionblock subcaptionbox "
 "subcaptiongroup subcaptiongroup* subcaptionlistentry subcaptiontext subfigure "
 "subfigureautorefname subfigurename subfloat? subref subtable subtableautorefname subtablename "
 "theHsubfigure theHsubtable thesubfigure thesubtable "},
{"subfig.sty",
 "caption.sty caption3.sty keyval.sty ",
 "",
 "@cap~ @dot~ @lis~ @new~ @raw~ @tem~ @xdb~ @xfl~ DeclareCaptionListOfFormat DeclareSubrefFormat "
 "KV@~ ORI@~ ProcessPackageOptions? XKV@~ c@~ caption? caption@~ captionof? cl@~ ds@~ end@~ "
 "ext@~ float@~ ifsf@~ l@~ listsubcaptions newsubfloat p@~ refsteponlycounter? sf@~ "
 "subfigurename subfloat subfloat@~ subref subtablename theKVtest thelofdepth thelotdepth "
 "thesubfigure thesubfigure@~ thesubtable thesubtable@~ "},
{"subfigure.sty",
 "",
 "",
 "@@th~ @cap~ @dot~ @fil~ @for~ @gte~ @lis~ @mak~ @raw~ @sub~ @the~ Subref c@~ cl@~ ds@~ end@~ "
 "ext@~ ifsf@~ ifsubtabletopcap iftabletopcap l@~ listsubcaptions p@~ pkgcls@~ reserved@~ sf@~ "
 "sub@~ subcapfont subcapfont@~ subcaplabelfont subcaplabelfont@~ subcapsize subfig@~ "
 "subfigbottomskip subfigcapmargin subfigcapskip subfigcaptopadj subfiglabelskip subfigtopskip "
 "subfigure subfloat@~ subref subtable thelofdepth thelotdepth thesubfigure thesubtable "},
{"subfiles.sty",
 "import.sty ",
 "xpatch.sty ",
 "@raw~ bibliography ds@~ ifSubfilesClassLoaded subfile subfileinclude subfiles@~ subfix "},
{"tabularx.sty",
 "array.sty ",
 "",
 "@@en~ @amp~ @arg~ @arr~ @cla~ @exp~ @raw~ @tab~ @xex~ @xta~ NC@~ TX@~ do@~ ds@~ endtabularx? "
 "l@~ pkgcls@~ tabularx tabularxcolumn tracingtabularx "},
{"tensor.sty",
 "",
 "",
 "@fil~ @for~ @gte~ @raw~ indexmarker indices ncld@~ ndcs@~ nuclide nuclideFont pkgcls@~ "
 "reserved@~ tensor tnsr@~ "},
{"textcomp.sty",
 "",
 "",
 "@fil~ @for~ @gte~ @raw~ ds@~ pkgcls@~ reserved@~ tc@~ "},
{"threeparttable.sty",
 "",
 "",
 "@fil~ @for~ @gte~ @let~ @raw~ @tem~ TPT@~ TPTdoTablenotes TPTminimum TPTnoteLabel "
 "TPTnoteSettings TPToverlap TPTrlap TPTtagStyle ds@~ endmeasuredfigure endtablenotes "
 "endthreeparttable measuredfigure pkgcls@~ reserved@~ tablenotes threeparttable tnote "},
{"tikz.sty",
 "color.sty graphics.sty graphicx.sty keyval.sty pgf.sty pgfcomp-version-0-65.sty "
 "pgfcomp-version-1-18.sty pgfcore.sty pgffor.sty pgfkeys.sty pgfmath.sty pgfrcs.sty pgfsys.sty "
 "trig.sty xcolor.sty ",
 "epstopdf-base.sty ",
 "@@MP~ @@mp~ @Pac~ @raw~ ETE@~ GPT@~ Gin@~ MPadjustdimen? MPfshowcommand? MPnumerator? "
 "MPreadjustdimen? MPreciprocaldeterminant? MPscratchCnt? MPscratchDim? MPspacechar? "
 "PDFMPformoffset? PDFcode? PSBeginProlog? PSBoundingBox? PSEndProlog? PSEof? "
 "PSExactBoundingBox? PSHiResBoundingBox? PSMetaPostSpecial? PSMetaPostSpecials? PSPage? PSclip? "
 "PSclosepath? PSconcat? PScurveto? PSdtransform? PSfill? PSfshow? PSgrestore? PSgsave? "
 "PSlineto? PSmoveto? PSnewpath? PSnfont? PSpop? PSrlineto? PSscale? PSsetcmykcolor? PSsetdash? "
 "PSsetgray? PSsetlinecap? PSsetlinejoin? PSsetlinewidth? PSsetmiterlimit? PSsetrgbcolor? "
 "PSshowpage? PSspecial? PSstroke? PStranslate? Pgf@~ Pgffor@~ PgfmaTh@~ ProvidesClassRCS "
 "ProvidesClassRCS@~ ProvidesFileRCS ProvidesFileRCS@~ ProvidesPackageRCS ProvidesPackageRCS@~ "
 "TMP@~ XC@~ beginpgfgraphicnamed? blackoutMPgraphic? breakforeach c@~ checkMPpath? "
 "cleanupMPconcat? color@~ convertMPtoPDF? currentMPboundingbox? currentPDFresources? default@~ "
 "defineMPtoPDFfallbacks? deleteMPgraphic? doMPadjustdimen? doMPconcat? doMPreadjustdimen? "
 "doMPreciprocal? docleanupMPargument? dododododoflushMPtext? dodododoflushMPtext? "
 "dododoflushMPtext? dodoflushMPtext? doflushMPtext? doflushsomeMPpath? dogMPa? dohandleMPfshow? "
 "dohandleMPpath? dohandleMPpathA? dohandleMPpathB? dohandleMPsequence? dohandleMPsequenceA? "
 "dohandleMPsequenceB? dohandleMPsequenceC? dopackageMPgraphic? dopdfclippedimage? dopdfimage? "
 "dopdfimages? doprocessMPtoPDFfile? doresetMPstack? ds@~ endp~ endtikz@~ endtikzpicture "
 "epstopdf@~ epstopdfDeclareGraphicsRule? epstopdfcall? epstopdfsetup? everyMPshowfont? "
 "everyMPtoPDFconversion? finishMPgraphic? finishMPpath? flushconcatMPpath? "
 "flushconcatMPsegment? flushnormalMPpath? flushnormalMPsegment? flushsomeMPpath? foreach gMPa? "
 "gMPs? getMPPDFobject? getMPkeyword? hand~ ifETE@~ ifdone? ifpgf@~ ifpgfexternalreadmainaux "
 "ifpgfk@~ ifpgfkeysaddeddefaultpath ifpgfmath@~ ifpgfmathfloatround@~ "
 "ifpgfmathmathunitsdeclared ifpgfmathprintnumber@~ ifpgfmathunitsdeclared ifpgfpicture "
 "ifpgfresetnontranslationattime ifpgfshadingmodelrgb ifpgfsys@~ ifpgfsysprotocol@~ "
 "ifpgfsyssoftpathmovetorelevant ifpgfutil@~ iftikz@~ ignoreMPspecials? installMPSkeywordN? "
 "installMPSkeywordP? installMPSshortcutN? installMPSshortcutP? keepMPspecials? l@~ lastMPmoveX? "
 "lastMPmoveY? lastPDFMPobject? letMPargument? letterpercent? makeMPintoPDFobject? "
 "mptopdfstoredatcode? next noMPtranslate? nofMParguments? nofMPsegments? obeyMPspecials? "
 "octalMPcharacter? pdf@~ pdfclippedimage? pdfform? pdfimage? pdfimages? pdflastform? "
 "pdfrefform? pgf@~ pgfMATH@~ pgfarc pgfarrows@~ pgfarrowsdeclarecombine@~ "
 "pgfarrowsfourparameters@~ pgfarrowsthreeparameters@~ pgfa~ pgfbackoff pgfbezier pgfbox "
 "pgfcircle pgfclearendarrow pgfclearid pgfclearstartarrow pgfclip pgfclosepath pgfclosestroke "
 "pgfclosestrokeclip pgfcoordinate pgfcorner pgfcurveto pgfdegree pgfdiff pgfd~ pgfellipse "
 "pgfeofill pgfeofillstroke pgferror pgfexternal@~ pgfexternalreaddpth pgfexternalstorecommand "
 "pgfexternalstorecommand@~ pgfextra pgfextract@~ pgfextractx pgfextracty pgffakenode pgffill "
 "pgffillclip pgffillstroke pgffillstrokeclip pgfflt@~ pgffltA@~ pgffltB@~ pgffltC@~ pgffltD@~ "
 "pgffltE@~ pgffltF@~ pgffltG@~ pgffor@~ pgffuncshadingcmyktogray pgffuncshadingcmyktorgb "
 "pgffuncshadinggraytocmyk pgffuncshadinggraytorgb pgffuncshadingrgbtocmyk "
 "pgffuncshadingrgbtogray pgfgaliasid pgfgetarrowoptions pgfgetlastxy pgfgetnodeparts pgfgetpath "
 "pgfgettransform pgfgettransformentries pgfgrid pgfhorizontaltransformationadjustment pgfimage "
 "pgfincludeexternalgraphics@~ pgfint@~ pgfintabs pgfintmax pgfintmin pgfintmod pgfintset pgfi~ "
 "pgfk@~ pgfkey@~ pgfkeys pgfkeys@~ pgfkeysactivatefamilies@~ pgfkeysdefnargs@~ "
 "pgfkeysfiltered@~ pgfkeysnovalue@~ pgfkeyspred@~ pgfk~ pgflabel pgfline pgflineto pgflinewidth "
 "pgflowlevel pgflowlevelobj pgflowlevelscope pgflowlevelsynccm pgfmath@~ pgfmathHex@~ "
 "pgfmathMod@~ pgfmathabs@~ pgfmathacos@~ pgfmathadd@~ pgfmathand@~ pgfmathapproxequalto@~ "
 "pgfmatharray@~ pgfmathasin@~ pgfmathatan2~ pgfmathatan@~ pgfmathatantwo@~ pgfmathbasetodec@~ "
 "pgfmathbin@~ pgfmathceil@~ pgfmathcos@~ pgfmathcosec@~ pgfmathcosh@~ pgfmathcot@~ "
 "pgfmathdeclarefunction@~ pgfmathdeg@~ pgfmathdepth@~ pgfmathdim@~ pgfmathdiv@~ pgfmathdivide@~ "
 "pgfmathe pgfmathe@~ pgfmathequal@~ pgfmathexp@~ pgfmathfactorial@~ pgfmathfalse@~ "
 "pgfmathfloat@~ pgfmathfloatfrac@~ pgfmathfloatgetfrac@~ pgfmathfloatisint@~ "
 "pgfmathfloatparsenumber@~ pgfmathfloatround@~ pgfmathfloatrounddisplaystyle@~ "
 "pgfmathfloattofixed@~ pgfmathfloattoint@~ pgfmathfloattosci@~ pgfmathfloatvalueof@~ "
 "pgfmathfloor@~ pgfmathfrac@~ pgfmathgcd@~ pgfmathgreater@~ pgfmathgreatestcommondivisor@~ "
 "pgfmathheight@~ pgfmathhex@~ pgfmathifthenelse@~ pgfmathint@~ pgfmathiseven@~ pgfmathisodd@~ "
 "pgfmathisprime@~ pgfmathless@~ pgfmathln pgfmathln@~ pgfmathlog1~ pgfmathlog2~ pgfmathlogten@~ "
 "pgfmathlogtwo@~ pgfmathloop@~ pgfmathmax@~ pgfmathmin@~ pgfmathmod@~ pgfmathmultiply@~ "
 "pgfmathneg@~ pgfmathnot@~ pgfmathnotequal@~ pgfmathnotgreater@~ pgfmathnotless@~ pgfmathoct@~ "
 "pgfmathor pgfmathor@~ pgfmathparse@~ pgfmathpi pgfmathpi@~ pgfmathpow@~ pgfmathprintnumber@~ "
 "pgfmathprintnumberto@~ pgfmathrad@~ pgfmathradians@~ pgfmathrand@~ pgfmathrandom@~ "
 "pgfmathreal@~ pgfmathreciprocal@~ pgfmathrnd@~ pgfmathround@~ pgfmathroundto@~ pgfmathscalar@~ "
 "pgfmathsec@~ pgfmathsign@~ pgfmathsin@~ pgfmathsincos@~ pgfmathsinh@~ pgfmathsqrt@~ "
 "pgfmathsubtract@~ pgfmathtan@~ pgfmathtanh@~ pgfmathtrue@~ pgfmathveclen@~ pgfmathwidth@~ "
 "pgfmatrix pgfmatrixendrow@~ pgfmoveto pgfm~ pgfnode pgfn~ pgfonlayer pgfonlayer@~ pgforigin "
 "pgfpatharcofellipse@~ pgfpic pgfplot@~ pgfplotxzerolevelstreamconstant@~ "
 "pgfplotyzerolevelstreamconstant@~ pgfpoint pgfpolar pgfpositionnodenow@~ pgfprocess@~ pgfputat "
 "pgfp~ pgfqbox pgfqkeys pgfqkeysfiltered@~ pgfqpoint pgfq~ pgfrcs@~ pgfrdfrel pgfrdfrev "
 "pgfrdfsrc pgfrect pgfretval pgfr~ pgfsavepgf@~ pgfscope pgfset pgfshade@~ pgfshading@~ "
 "pgfsincos pgfstroke pgfsys@~ pgfsysprotocol@~ pgfsyssoftpath@~ pgfs~ pgftext "
 "pgftransparencygroup@~ pgft~ pgfuseid pgfutil@~ pgfutilsolvetwotwoleq@~ "
 "pgfutilsolvetwotwoleqfloat@~ pgfu~ pgfversion pgfversiondate "
 "pgfverticaltransformationadjustment pgfviewboxscope pgfwarning pgfxy pgfxycurve pgfxyline "
 "pgfxyz pgfzerocircle pgfzeroellipse pkgcls@~ presetMPconcat? presetMPscale? processMPpath? "
 "processMPtoPDFfile? r@~ repeatpgfmathloop resetMPstack? scratchbox? scratchcounter? "
 "scratchdimen? setMPPDFobject? setMPargument? setMPextensions? setMPfshowfont? setMPkeyword? "
 "setMPsequence? setMPspecials? startMPconversion? startMPresources? startMPscanning? "
 "startpgfidscope startpgfonlayer startpgftransparencygroup startpgfviewboxscope "
 "stopMPresources? stoppgfonlayer stoppgftransparencygroup stoppgfviewboxscope t@~ tikz tikz@~ "
 "tikzerror tikzoption@~ tikzset tikzstyle tikz~ twodigitMPoutput? unprotect? use@~ "
 "usepgfkeyslibrary usepgflibrary usepgfmodule usetikzlibrary w@~ xcolorcmd? "},
{"times.sty",
 "",
 "",
 "@fil~ @for~ @gte~ @raw~ OT1~ bfseries@~ f@~ font@~ pkgcls@~ reserved@~ rmdefault sfdefault "
 "ttdefault "},
{"titlesec.sty",
 "",
 "keyval.sty ",
 "@fil~ @for~ @gte~ @let~ @raw~ aftertitleunit assignpagestyle beforetitleunit bottomtitlespace "
 "chapter? chaptertitlename ds@~ filcenter filinner fillast filleft filouter filright if@~ "
 "ifin@~ iftitlemeasuring newpagestyle paragraph partmark pkgcls@~ renewpagestyle reserved@~ "
 "secdef section subparagraph subsection subsubsection titleclass titleformat titlelabel "
 "titleline titlerule titlespacing titlewidth titlewidthfirst titlewidthlast ttl@~ ttlf@~ ttlh@~ "
 "ttlhx@~ ttll@~ ttls@~ ttlss@~ widenhead wordsep "},
{"todonotes.sty",
 "calc.sty color.sty graphics.sty graphicx.sty ifthen.sty keyval.sty pgf.sty "
 "pgfcomp-version-0-65.sty pgfcomp-version-1-18.sty pgfcore.sty pgffor.sty pgfkeys.sty "
 "pgfmath.sty pgfrcs.sty pgfsys.sty tikz.sty trig.sty xcolor.sty xkeyval.sty ",
 "epstopdf-base.sty ",
 "@@MP~ @@mp~ @Pac~ @ifn~ @raw~ @s@l~ @sel~ @tod~ DeclareOptionX ETE@~ ExecuteOptionsX GPT@~ "
 "Gin@~ KV@~ MPadjustdimen? MPfshowcommand? MPnumerator? MPreadjustdimen? "
 "MPreciprocaldeterminant? MPscratchCnt? MPscratchDim? MPspacechar? PDFMPformoffset? PDFcode? "
 "PSBeginProlog? PSBoundingBox? PSEndProlog? PSEof? PSExactBoundingBox? PSHiResBoundingBox? "
 "PSMetaPostSpecial? PSMetaPostSpecials? PSPage? PSclip? PSclosepath? PSconcat? PScurveto? "
 "PSdtransform? PSfill? PSfshow? PSgrestore? PSgsave? PSlineto? PSmoveto? PSnewpath? PSnfont? "
 "PSpop? PSrlineto? PSscale? PSsetcmykcolor? PSsetdash? PSsetgray? PSsetlinecap? PSsetlinejoin? "
 "PSsetlinewidth? PSsetmiterlimit? PSsetrgbcolor? PSshowpage? PSspecial? PSstroke? PStranslate? "
 "ProcessOptionsX TMP@~ XC@~ XKV@~ XKVcatcodes? XKeyValLoaded XKeyValUtilsCatcodes? "
 "XKeyValUtilsLoaded beginpgfgraphicnamed? blackoutMPgraphic? c@~ calc@~ checkMPpath? cl@~ "
 "cleanupMPconcat? color@~ convertMPtoPDF? currentMPboundingbox? currentPDFresources? default@~ "
 "define@~ defineMPtoPDFfallbacks? deleteMPgraphic? delpresetkeys delsavekeys disable@~ "
 "doMPadjustdimen? doMPconcat? doMPreadjustdimen? doMPreciprocal? docleanupMPargument? "
 "dododododoflushMPtext? dodododoflushMPtext? dododoflushMPtext? dodoflushMPtext? doflushMPtext? "
 "doflushsomeMPpath? dogMPa? dohandleMPfshow? dohandleMPpath? dohandleMPpathA? dohandleMPpathB? "
 "dohandleMPsequence? dohandleMPsequenceA? dohandleMPsequenceB? dohandleMPsequenceC? "
 "dopackageMPgraphic? dopdfclippedimage? dopdfimage? dopdfimages? doprocessMPtoPDFfile? "
 "doresetMPstack? ds@~ endpgfgraphicnamed? epstopdf@~ epstopdfDeclareGraphicsRule? epstopdfcall? "
 "epstopdfsetup? everyMPshowfont? everyMPtoPDFconversion? filename@~ finishMPgraphic? "
 "finishMPpath? flushconcatMPpath? flushconcatMPsegment? flushnormalMPpath? "
 "flushnormalMPsegment? flushsomeMPpath? gMPa? gMPs? gdelpresetkeys gdelsavekeys getMPPDFobject? "
 "getMPkeyword? gpresetkeys gsavekeys gunpresetkeys gunsavekeys hand~ if@~ ifETE@~ ifXKV@~ "
 "ifdone? ignoreMPspecials? installMPSkeywordN? installMPSkeywordP? installMPSshortcutN? "
 "installMPSshortcutP? keepMPspecials? key@~ l@~ lastMPmoveX? lastMPmoveY? lastPDFMPobject? "
 "letMPargument? letterpercent? listoftodos makeMPintoPDFobject? missingfigure "
 "mptopdfstoredatcode? noMPtranslate? nofMParguments? nofMPsegments? obeyMPspecials? "
 "octalMPcharacter? p@~ pdf@~ pdfclippedimage? pdfform? pdfimage? pdfimages? pdflastform? "
 "pdfrefform? pgf@~ pgfapproximatenonlineartransformation? pgfapproximatenonlineartranslation? "
 "pgffor@~ pgfintloaded? pgfk@~ pgfkeys@~ pgfkeysloaded? pgfmath@~ pgfmathloaded? "
 "pgfmathpostparse? pgfmatrixbegincode? pgfmatrixemptycode? pgfmatrixendcode? pgfsys@~ pgfutil@~ "
 "phantomsection? pkgcls@~ presetMPconcat? presetMPscale? presetkeys processMPpath? "
 "processMPtoPDFfile? ratio? real? resetMPstack? savekeys scratchbox? scratchcounter? "
 "scratchdimen? setMPPDFobject? setMPargument? setMPextensions? setMPfshowfont? setMPkeyword? "
 "setMPsequence? setMPspecials? setrmkeys setuptodonotes startMPconversion? startMPresources? "
 "startMPscanning? stopMPresources? the@~ tikz@~ tikzpictext? todo todototoc twodigitMPoutput? "
 "unpresetkeys unprotect? unsavekeys xcolorcmd? "},
{"ulem.sty",
 "",
 "",
 "@fil~ @for~ @gte~ @hsp~ @let~ @raw~ LA@~ UL@~ ULC@~ ULdepth ULforem ULleaders ULon ULset "
 "ULthickness dashuline dotuline ds@~ em emph markoverwith normalem pkgcls@~ reserved@~ sixly "
 "sout uline useunder uuline uwave xout "},
{"upgreek.sty",
 "",
 "",
 "@fil~ @for~ @gte~ @raw~ U/~ Updelta Upgamma Uplambda Upomega Upphi Uppi Uppsi Upsigma Uptheta "
 "Upupsilon Upxi ds@~ group@~ ifin@~ mv@~ pkgcls@~ reserved@~ symugrf@~ upalpha upbeta upchi "
 "updelta upepsilon upeta upgamma upiota upkappa uplambda upmu upnu upomega upphi uppi uppsi "
 "uprho upsigma uptau uptheta upupsilon upvarepsilon upvarphi upvarpi upvarrho upvarsigma "
 "upvartheta upxi upzeta version@~ "},
{"url.sty",
 "",
 "",
 "@Ifb~ @fil~ @for~ @gte~ @ifb~ @raw~ DOE@~ DeclareUrlCommand Url Url@~ UrlBigBreakPenalty "
 "UrlBigBreaks UrlBreakPenalty UrlBreaks UrlFont UrlLeft UrlNoBreaks UrlOrds UrlRight "
 "UrlSpecials UrlTildeSpecial Urlmuskip do@~ ds@~ path pkgcls@~ reserved@~ set@~ url url@~ "
 "urldef urlstyle "},
{"verbatim.sty",
 "",
 "",
 "@fil~ @for~ @gte~ @let~ @raw~ @ver~ @xob~ comment endcomment endverbatim endverbatim* every@~ "
 "pkgcls@~ reserved@~ verbatim verbatim* verbatim@~ verbatiminput vrb@~ "},
{"version.sty",
 "",
 "",
 "@Vii~ @fil~ @for~ @gte~ @raw~ comment endcomment excludeversion includeversion pkgcls@~ "
 "reserved@~ "},
{"versions.sty",
 "",
 "",
 "@Vs@~ @fil~ @for~ @gte~ @raw~ beginmarkversion comment ds@~ endmarkversion excludeversion "
 "filedate fileversion includeversion markversion pkgcls@~ processifversion reserved@~ "
 "versionmessage "},
{"wrapfig.sty",
 "",
 "",
 "@@pa~ @@se~ @arr~ @cap~ @fil~ @for~ @gte~ @let~ @raw~ WF@~ WFclear c@~ clearpage ds@~ "
 "endwrapfigure endwrapfloat endwraptable pkgcls@~ reserved@~ wf@~ wrapfigure wrapfloat "
 "wrapoverhang wraptable "},
{"xcolor.sty",
 "color.sty ",
 "colortbl.sty pdfcolmk.sty ",
 "@@MP~ @@Mo~ @@if~ @@mo~ @@mp~ @@tm~ @fra~ @hex~ @ifX~ @ifu~ @ifx~ @nam~ @raw~ @rdi~ @rmu~ "
 "@sec~ @thi~ @xco~ GPT@~ GetGinDriver Gin@~ KV@~ MPadjustdimen? MPfshowcommand? MPnumerator? "
 "MPreadjustdimen? MPreciprocaldeterminant? MPscratchCnt? MPscratchDim? MPspacechar? "
 "PDFMPformoffset? PDFcode? PSBeginProlog? PSBoundingBox? PSEndProlog? PSEof? "
 "PSExactBoundingBox? PSHiResBoundingBox? PSMetaPostSpecial? PSMetaPostSpecials? PSPage? PSclip? "
 "PSclosepath? PSconcat? PScurveto? PSdtransform? PSfill? PSfshow? PSgrestore? PSgsave? "
 "PSlineto? PSmoveto? PSnewpath? PSnfont? PSpop? PSrlineto? PSscale? PSsetcmykcolor? PSsetdash? "
 "PSsetgray? PSsetlinecap? PSsetlinejoin? PSsetlinewidth? PSsetmiterlimit? PSsetrgbcolor? "
 "PSshowpage? PSspecial? PSstroke? PStranslate? XC@~ adjustUCRBG aftergroupdef aftergroupedef "
 "blackoutMPgraphic? blendcolors boxframe checkMPpath? cleanupMPconcat? color@~ colorblend "
 "colorlet colormask colornameprefix colorseriescycle convertMPtoPDF? convertcolorspec "
 "currentMPboundingbox? currentPDFresources? default@~ defineMPtoPDFfallbacks? definecolors "
 "definecolorseries definecolorset deleteMPgraphic? doMPadjustdimen? doMPconcat? "
 "doMPreadjustdimen? doMPreciprocal? docleanupMPargument? dododododoflushMPtext? "
 "dodododoflushMPtext? dododoflushMPtext? dodoflushMPtext? doflushMPtext? doflushsomeMPpath? "
 "dogMPa? dohandleMPfshow? dohandleMPpath? dohandleMPpathA? dohandleMPpathB? dohandleMPsequence? "
 "dohandleMPsequenceA? dohandleMPsequenceB? dohandleMPsequenceC? dopackageMPgraphic? "
 "dopdfclippedimage? dopdfimage? dopdfimages? doprocessMPtoPDFfile? doresetMPstack? ds@~ "
 "endtestcolors everyMPshowfont? everyMPtoPDFconversion? extractcolorspec extractcolorspecs "
 "finishMPgraphic? finishMPpath? flushconcatMPpath? flushconcatMPsegment? flushnormalMPpath? "
 "flushnormalMPsegment? flushsomeMPpath? gMPa? gMPs? getMPPDFobject? getMPkeyword? hand~ ifXC@~ "
 "ifcolorerrors@~ ifdefinecolors ifdone? ifin@~ ignoreMPspecials? installMPSkeywordN? "
 "installMPSkeywordP? installMPSshortcutN? installMPSshortcutP? keepMPspecials? l@~ lastMPmoveX? "
 "lastMPmoveY? lastPDFMPobject? letMPargument? letterpercent? llshift llshiftnum llshiftnum@~ "
 "llshiftset lshift lshift@~ lshiftnum lshiftnum@~ lshiftset makeMPintoPDFobject? maskcolors "
 "mptopdfstoredatcode? noMPtranslate? nofMParguments? nofMPsegments? obeyMPspecials? "
 "octalMPcharacter? paperquality pdfclippedimage? pdfform? pdfimage? pdfimages? pdflastform? "
 "pdfrefform? preparecolor preparecolorset presetMPconcat? presetMPscale? processMPpath? "
 "processMPtoPDFfile? providecolor providecolors providecolorset pst@~ rangeGray rangeHSB "
 "rangeHsb rangeRGB rangetHsb rdivide resetMPstack? resetcolorseries rmultiply rrshift rshift "
 "rshift@~ scratchbox? scratchcounter? scratchdimen? selectcolormodel setMPPDFobject? "
 "setMPargument? setMPextensions? setMPfshowfont? setMPkeyword? setMPsequence? setMPspecials? "
 "startMPconversion? startMPresources? startMPscanning? stopMPresources? substitutecolormodel "
 "testcolors tracingcolors twodigitMPoutput? unprotect? xcolor@~ xcolorcmd? xdefinecolor xglobal "
 "xglobal@~ xglobalize@~ "},
{"xfrac.sty",
 "amsgen.sty amstext.sty expl3.sty graphics.sty graphicx.sty keyval.sty l3keys2e.sty "
 "textcomp.sty trig.sty xparse.sty xtemplate.sty ",
 "epstopdf-base.sty ",
 "@@MP~ @@mp~ @Pac~ @pre~ @raw~ AssignTemplateKeys DeclareCollectionInstance DeclareInstance "
 "DeclareObjectType DeclareRestrictedTemplate DeclareTemplateCode DeclareTemplateInterface ETE@~ "
 "EditCollectionInstance EditInstance EditTemplateDefaults GPT@~ Gin@~ IfInstanceExistF "
 "IfInstanceExistT IfInstanceExistTF KeyValue MPadjustdimen? MPfshowcommand? MPnumerator? "
 "MPreadjustdimen? MPreciprocaldeterminant? MPscratchCnt? MPscratchDim? MPspacechar? "
 "PDFMPformoffset? PDFcode? PSBeginProlog? PSBoundingBox? PSEndProlog? PSEof? "
 "PSExactBoundingBox? PSHiResBoundingBox? PSMetaPostSpecial? PSMetaPostSpecials? PSPage? PSclip? "
 "PSclosepath? PSconcat? PScurveto? PSdtransform? PSfill? PSfshow? PSgrestore? PSgsave? "
 "PSlineto? PSmoveto? PSnewpath? PSnfont? PSpop? PSrlineto? PSscale? PSsetcmykcolor? PSsetdash? "
 "PSsetgray? PSsetlinecap? PSsetlinejoin? PSsetlinewidth? PSsetmiterlimit? PSsetrgbcolor? "
 "PSshowpage? PSspecial? PSstroke? PStranslate? ProcessKeysOptions ProcessKeysPackageOptions "
 "SetTemplateKeys ShowCollectionInstanceValues ShowInstanceValues ShowTemplateCode "
 "ShowTemplateDefaults ShowTemplateInterface ShowTemplateKeytypes ShowTemplateVariables TMP@~ "
 "UseCollection UseInstance UseTemplate blackoutMPgraphic? checkMPpath? cleanupMPconcat? "
 "convertMPtoPDF? currentMPboundingbox? currentPDFresources? defineMPtoPDFfallbacks? "
 "deleteMPgraphic? doMPadjustdimen? doMPconcat? doMPreadjustdimen? doMPreciprocal? "
 "docleanupMPargument? dododododoflushMPtext? dodododoflushMPtext? dododoflushMPtext? "
 "dodoflushMPtext? doflushMPtext? doflushsomeMPpath? dogMPa? dohandleMPfshow? dohandleMPpath? "
 "dohandleMPpathA? dohandleMPpathB? dohandleMPsequence? dohandleMPsequenceA? "
 "dohandleMPsequenceB? dohandleMPsequenceC? dopackageMPgraphic? dopdfclippedimage? dopdfimage? "
 "dopdfimages? doprocessMPtoPDFfile? doresetMPstack? ds@~ epstopdf@~ "
 "epstopdfDeclareGraphicsRule? epstopdfcall? epstopdfsetup? everyMPshowfont? "
 "everyMPtoPDFconversion? finishMPgraphic? finishMPpath? flushconcatMPpath? "
 "flushconcatMPsegment? flushnormalMPpath? flushnormalMPsegment? flushsomeMPpath? gMPa? gMPs? "
 "getMPPDFobject? getMPkeyword? hand~ ifETE@~ ifdone? ignoreMPspecials? installMPSkeywordN? "
 "installMPSkeywordP? installMPSshortcutN? installMPSshortcutP? keepMPspecials? l@~ lastMPmoveX? "
 "lastMPmoveY? lastPDFMPobject? letMPargument? letterpercent? makeMPintoPDFobject? "
 "mptopdfstoredatcode? noMPtranslate? nofMParguments? nofMPsegments? obeyMPspecials? "
 "octalMPcharacter? pdf@~ pdfclippedimage? pdfform? pdfimage? pdfimages? pdflastform? "
 "pdfrefform? pkgcls@~ presetMPconcat? presetMPscale? processMPpath? processMPtoPDFfile? "
 "resetMPstack? scratchbox? scratchcounter? scratchdimen? setMPPDFobject? setMPargument? "
 "setMPextensions? setMPfshowfont? setMPkeyword? setMPsequence? setMPspecials? sfrac "
 "startMPconversion? startMPresources? startMPscanning? stopMPresources? twodigitMPoutput? "
 "unprotect? "},
{"xifthen.sty",
 "calc.sty ifmtarg.sty ifthen.sty ",
 "",
 "@ifm~ @ifn~ @new~ @raw~ @xif~ TE@~ filedate fileversion newtest ratio? real? "},
{"xparse.sty",
 "expl3.sty ",
 "",
 "@fil~ @for~ @gte~ @raw~ pkgcls@~ reserved@~ "},
{"xspace.sty",
 "",
 "",
 "@fil~ @for~ @gte~ @raw~ @xsp~ l@~ pkgcls@~ reserved@~ xspace xspace@~ xspaceaddexceptions "
 "xspaceremoveexception "},
