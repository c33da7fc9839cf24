// The textures API.
#pragma once
