//! Everything that is said, apart from descriptions.

named! {
    /// One of the narrator's messages.
    Message {
        Instructions = 1, DwarfBlocks = 2, FirstDwarf = 3, OneDwarf = 4, OneKnife = 5,
        AllKnivesMiss = 6, OneKnifeHits = 7, HollowVoice = 8, NoWay = 9, WhichWayFacing = 10,
        InOrOut = 11, WordDoesNotApply = 12, DontUnderstand = 13, ExplainHow = 14,
        NoMoreDetail = 15, PitchDark = 16, JustTypeW = 17, AskBird = 18, HintBird = 19,
        AskSnake = 20, HintSnake = 21, ReallyQuit = 22, FellInTheDark = 23, AlreadyCarrying = 24,
        NotSerious = 25, BirdIsAfraid = 26, NoCage = 27, NothingToUnlock = 28, NotCarrying = 29,
        BirdRoutsSnake = 30, NoKeys = 31, HasNoLock = 32, CannotLockThat = 33, AlreadyLocked = 34,
        GrateLocked = 35, GrateUnlocked = 36, AlreadyUnlocked = 37, NoLamp = 38, LampOn = 39,
        LampOff = 40, BearGuardsChain = 41, NothingHappens = 42, Where = 43, NothingToAttack = 44,
        BirdKilled = 45, SnakeTooDangerous = 46, DwarfKilled = 47, DwarfDodges = 48, BareHands = 49,
        StaleMagic = 50, Help = 51, KnifeMisses = 52, KnifeHits = 53, Ok = 54,
        CannotUnlockKeys = 55, BackInMainPassage = 56, FollowTheStream = 57, BeMoreExact = 58,
        CannotSeeAfar = 59, UnknownWord = 60, What = 61, AskGrate = 62, HintGrate = 63, Trees = 64,
        Welcome = 65, Digging = 66, NoDynamite = 67, Lost = 68, Mist = 69, WetFeet = 70,
        Unappetising = 71, Delicious = 72, DrinkFromStream = 73, BottleDrained = 74, RubLamp = 75,
        NothingUnexpected = 76, PouredAway = 77, CannotPour = 78, Swearing = 79, CrawlWhere = 80,
        FirstDeath = 81, FirstRevival = 82, SecondDeath = 83, SecondRevival = 84, ThirdDeath = 85,
        NoRevival = 86, ForgottenTheWay = 91, HandsFull = 92, GrateInTheWay = 93, RightHere = 94,
        SlitTooNarrow = 95, UseTheBridge = 96, NoWayOverFissure = 97, CarryingNothing = 98,
        Carrying = 99, BirdNotHungry = 100, SnakeEatsBird = 101, WouldRatherEatYou = 102,
        DwarvesEatCoal = 103, NoContainer = 104, BottleIsFull = 105, NothingForBottle = 106,
        FilledWithWater = 107, FilledWithOil = 108, CannotFill = 109, Ridiculous = 110,
        DoorIsRusted = 111, PlantRefusesOil = 112, HingesRust = 113, HingesOiled = 114,
        PlantIsRooted = 115, KnivesVanish = 116, TunnelTooTight = 117, ClamTooBig = 118,
        OysterTooBig = 119, PutDownClam = 120, PutDownOyster = 121, ClamTooStrong = 122,
        OysterTooStrong = 123, PearlRollsAway = 124, OysterIsEmpty = 125, BlockedByCaveIn = 126,
        Rustling = 127, PirateRobs = 128, ClosingSoon = 129, ExitClosed = 130, DeathAtClosing = 131,
        CaveCloses = 132, Victory = 133, Lava = 134, BlownUp = 135, DwarvesWake = 136,
        LeaveBirdAlone = 137, AroundSomewhere = 138, StopIsNotAWord = 139, NoWayBack = 140,
        BearFollows = 141, Information = 142, QuitNow = 143, NothingForVase = 144, VaseCracks = 145,
        BeyondYou = 146, DontKnowHow = 147, OutOfReach = 148, FirstDwarfKilled = 149,
        ShellTooHard = 150, ChantSpoiled = 151, AxeBouncesOff = 152, DragonInTheWay = 153,
        DragonBurnsBird = 154, OnWhat = 155, BriefFromNowOn = 156, TrollTooTough = 157,
        TrollReturnsAxe = 158, TrollTakesToll = 159, TrollInTheWay = 160, BridgeIsGone = 161,
        BridgeCollapses = 162, BearRoutsTroll = 163, AxeLandsByBear = 164, BearTooStrong = 165,
        BearIsHurt = 166, AlreadyDead = 167, BearIsFed = 168, BearIsChained = 169,
        ChainIsLocked = 170, ChainUnlocked = 171, ChainLocked = 172, NothingToChainTo = 173,
        NothingToFeed = 174, WantTheHint = 175, AskMaze = 176, HintMaze = 177, AskDarkRoom = 178,
        HintDarkRoom = 179, AskWittsEnd = 180, HintWittsEnd = 181, TrollWantsTreasure = 182,
        LampDimBuyBatteries = 183, LampIsDead = 184, NoLampNoGame = 185, PirateSpotted = 186,
        LampDimFetchBatteries = 187, BatteriesChanged = 188, LampDimNoSpares = 189,
        ReadMagazine = 190, ReadMazeMessage = 191, OfferClue = 192, Clue = 193, SameClue = 194,
        CannotMakeItOut = 195, ReadTablet = 196, MirrorShatters = 197, VaseHurled = 198,
        ProdDwarf = 199, Acceptable = 200, NoSuspendingDemo = 201,
    }
}

named! {
    /// A message of the gatekeeper or of magic mode.
    WizardMessage {
        Evicted = 1, FarTooSoon = 2, CaveIsClosed = 3, WizardsOnly = 4, OfferDemo = 5,
        OpeningHours = 6, VeryWell = 7, TooSoon = 8, ComeBackLater = 9, SeeHours = 10,
        ChangeHours = 11, NewWord = 12, NewNumber = 13, ChangeMessage = 14, Stored = 15,
        AreYouAWizard = 16, SayTheWord = 17, KnowWhatIThought = 18, Recognised = 19, Charlatan = 20,
        ExplainHours = 21, NewHours = 22, ExplainMessage = 23, LineTooLong = 24, MessageFull = 25,
        ScheduleHoliday = 26, HolidayStart = 27, HolidayLength = 28, HolidayName = 29,
        LatencyTooSmall = 30, SaveCoreImage = 32,
    }
}

named! {
    /// A line that no database holds. Most have blanks to fill.
    Line {
        Dwarves, Knives, Hits, DoWhatWith, NotHere, NeedsObject, Echo, YesOrNo, ScoreSoFar,
        HintPrice, FinalScore, NextRank, TopRank, OfferToSuspend, OfferToSuspendAndWait,
        SuspendedRecently, Saved, SavedInVain, NotSaved, OneGameWaits, GamesWait, OlderGames,
        ResumeIt, ResumeWhich, ResumeInstead, NothingToResume, OtherText, CannotKeep, Recovered, ResumeRecovered, Weekdays, Weekends,
        Holidays, OpenAllDay, ClosedAllDay, OpenBetween, HolidayToday, HolidayAhead, PrimeWeekdays,
        PrimeWeekends, PrimeHolidays, From, Till, ExplainDemo, DemoLength, ExplainLatency, Latency,
        WholeNumber, FourDigits, NotNegative, PressEnter, Comforts, Ignoring, UnknownWordNamed,
        MisplacedWord, WhichThing, NotAThing, NothingToRepeat, LineTooLong, RestNotDone,
        AllNeedsTakeOrDrop, TooDarkForAll, NothingToTake, NothingToDrop, NothingSpecial,
        SightOfPlayer, Undone, UndoneSeveral, NothingToUndo, NoUndoInDemo, NoUndoWithLatency,
        UndoWasUsed, UndoDeath, AfterTheEnd, AfterTheEndWithUndo, SaveAndPlayOn, BadSaveName,
        ReplaceSave, SavedAs, NoSuchSave, NothingToRestore, SavesToRestore, RestoreWhich, Restored, ReallyRestart,
        Writing, NoWriting, NothingToCorrect, ExitsTaken, NoExitsTaken, TooDarkForExits,
        TooAlikeForExits, ScriptOn, ScriptOff, NoScript, ScriptInVain, ScriptFailed,
    }
}

named! {
    /// Help that costs points.
    Hint {
        Clue = 2, Instructions = 3, Grate = 4, Bird = 5, Snake = 6, Maze = 7, DarkRoom = 8,
        WittsEnd = 9,
    }
}
