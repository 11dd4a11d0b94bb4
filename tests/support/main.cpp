#define BOOST_TEST_MODULE rmtcert
#include <boost/test/unit_test.hpp>
