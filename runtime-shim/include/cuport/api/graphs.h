// The graphs API.
#pragma once
