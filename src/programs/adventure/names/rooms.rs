//! The rooms.

named! {
    /// A room. `Nowhere` holds what is out of play, and to go there is to die.
    Room {
        Nowhere = 0, RoadEnd = 1, Hill = 2, WellHouse = 3, Valley = 4, DeepForest = 5,
        ForestEdge = 6, Slit = 7, OutsideGrate = 8, BelowGrate = 9, CobbleCrawl = 10,
        DebrisRoom = 11, AwkwardCanyon = 12, BirdChamber = 13, PitTop = 14, HallOfMists = 15,
        Crack = 16, FissureEast = 17, GoldRoom = 18, KingsHall = 19, BrokenNeck = 20,
        ShortJump = 21, Dome = 22, TwopitWest = 23, EastPit = 24, WestPit = 25, UpTheBeanstalk = 26,
        FissureWest = 27, LowPassage = 28, SouthChamber = 29, WestChamber = 30, ClimbPlant = 31,
        SnakeInTheWay = 32, Y2 = 33, Jumble = 34, WindowRight = 35, DirtyPassage = 36,
        CleanPitBrink = 37, CleanPit = 38, DustyRocks = 39, CrawlWestward = 40, MistsWest = 41,
        AlikeA = 42, AlikeB = 43, AlikeC = 44, AlikeD = 45, DeadEndA = 46, DeadEndB = 47,
        DeadEndC = 48, AlikeE = 49, AlikeF = 50, AlikeG = 51, AlikeH = 52, AlikeI = 53,
        DeadEndD = 54, AlikeJ = 55, DeadEndE = 56, ColumnBrink = 57, DeadEndF = 58,
        CrawlEastward = 59, LongHallEast = 60, LongHallWest = 61, Crossover = 62,
        CrossoverDeadEnd = 63, ComplexJunction = 64, Bedquilt = 65, SwissCheese = 66,
        TwopitEast = 67, SlabRoom = 68, CanyonOverSlab = 69, CanyonOverPassage = 70,
        ThreeCanyons = 71, LowRoom = 72, DeadEndCrawl = 73, CanyonCrossing = 74, WidePlace = 75,
        TooTight = 76, TallCanyon = 77, BoulderChoke = 78, Pipes = 79, AlikeK = 80, DeadEndG = 81,
        DeadEndH = 82, AlikeL = 83, AlikeM = 84, DeadEndI = 85, DeadEndJ = 86, AlikeN = 87,
        NarrowCorridor = 88, NothingToClimb = 89, OutByThePlant = 90, SteepIncline = 91,
        GiantRoom = 92, CaveIn = 93, ImmensePassage = 94, Waterfall = 95, SoftRoom = 96,
        OrientalRoom = 97, MistyCavern = 98, Alcove = 99, PloverRoom = 100, DarkRoom = 101,
        ArchedHall = 102, ShellRoom = 103, RaggedCorridor = 104, CulDeSac = 105, Anteroom = 106,
        DifferentA = 107, WittsEnd = 108, MirrorCanyon = 109, WindowLeft = 110, Stalactite = 111,
        DifferentB = 112, Reservoir = 113, PiratesLair = 114, RepositoryNortheast = 115,
        RepositorySouthwest = 116, ChasmSouthwest = 117, WindingCorridor = 118,
        DragonFromNorth = 119, DragonsCanyon = 120, DragonFromEast = 121, ChasmNortheast = 122,
        RumblingCorridor = 123, Fork = 124, WarmWalls = 125, VolcanoView = 126,
        BoulderChamber = 127, LimestonePassage = 128, BarrenRoomDoor = 129, BarrenRoom = 130,
        DifferentC = 131, DifferentD = 132, DifferentE = 133, DifferentF = 134, DifferentG = 135,
        DifferentH = 136, DifferentI = 137, DifferentJ = 138, DifferentK = 139,
        VendingDeadEnd = 140,
    }
}

impl Room {
    /// Whether it is under the open sky, or is the building.
    pub fn is_above_ground(self) -> bool {
        (Self::RoadEnd..=Self::OutsideGrate).contains(&self)
    }

    /// Whether it lies beyond the first pit, where the dwarves live.
    pub fn is_deep(self) -> bool {
        self >= Self::HallOfMists
    }
}
